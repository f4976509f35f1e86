#include "server/db/postgres_programs.hpp"

#include <filesystem>
#include <span>

#include <glob.h>
#include <unistd.h>

#include "engine-core/base/text.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> folders() {
  std::vector<std::string> all;
  std::error_code unknown;
  const fs::path package = fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path();
  if (!unknown) all.push_back(package / "lib/postgresql/bin");
  all.emplace_back(SIXFOLD_POSTGRES_FOLDER);
  const char* path = secure_getenv("PATH");
  for (const auto folder : split(path != nullptr ? path : "", ':')) all.emplace_back(folder);

  glob_t found{};
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the pattern names no user and no variable.
  if (glob("/usr/{lib/postgresql/,pgsql-}*/bin", GLOB_BRACE, nullptr, &found) == 0) {
    all.append_range(std::span(found.gl_pathv, found.gl_pathc));
  }
  globfree(&found);
  return all;
}

}  // namespace

std::vector<std::string> find_postgres_programs(const std::string& name) {
  std::vector<std::string> programs;
  for (const std::string& folder : folders()) {
    std::string program = fs::path(folder + "/").append(name);
    if (access(program.c_str(), X_OK) == 0) programs.push_back(std::move(program));
  }
  if (programs.empty()) {
    throw SetupError("PostgreSQL's " + name +
                     " is not on PATH. Install it, or give --database URL");
  }
  return programs;
}

}  // namespace sixfold::server
