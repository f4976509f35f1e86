#include <filesystem>

#include <unistd.h>

#include "engine-core/base/text.hpp"
#include "server/app/ai_setup.hpp"
#include "server/app/certificate_watch.hpp"
#include "server/app/serve.hpp"
#include "server/db/schema.hpp"

namespace sixfold::server {
namespace {

namespace fs = std::filesystem;

void try_data_folder(const std::string& folder) {
  std::error_code unknown;
  fs::path existing = fs::absolute(folder);
  while (!fs::exists(existing, unknown)) existing = existing.parent_path();
  if (!fs::is_directory(existing, unknown) || access(existing.c_str(), W_OK | X_OK) != 0) {
    throw SetupError("the data folder " + folder + " cannot be used: " + existing.string() +
                     " is not a folder in which this user may write");
  }
}

void try_web_folder(const std::string& folder) {
  // A server without its usual client still serves the API, but a named one must be there.
  if (folder != default_config().web && access((folder + "/index.html").c_str(), R_OK) != 0) {
    throw SetupError("the web folder " + folder + " has no index.html that this user may read");
  }
}

void try_database(const std::string& address) {
  std::size_t version = 0;
  try {
    db::Connection connection(address);
    db::require_fit(connection);
    version = db::schema_version(connection);
  } catch (const db::Failure& error) {
    throw SetupError("cannot connect to the database: " + std::string(trim(error.what())));
  }
  db::refuse_newer("the database", version);
}

}  // namespace

void preflight(const Config& config) {
  try_data_folder(config.data);
  try_web_folder(config.web);
  if (!config.certificate.chain.empty()) require_unexpired(config.certificate.chain);
  if (!config.database.empty()) try_database(config.database);
  try_ai_settings(config);
}

}  // namespace sixfold::server
