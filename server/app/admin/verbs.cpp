#include "server/app/admin/verbs.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine-core/base/encoding/decoded_stream.hpp"
#include "engine-core/base/text.hpp"
#include "server/app/admin/expiry.hpp"
#include "server/app/admin/job.hpp"
#include "server/db/backup.hpp"
#include "server/db/private_postgres.hpp"
#include "server/db/schema.hpp"
#include "server/puzzles/collection.hpp"

namespace sixfold::server::admin {
namespace {

std::string import_puzzles(Job& job) {
  const std::string& path = job.request.argument;
  if (path.ends_with(".zst")) {
    throw SetupError(path + " is packed: zstdcat FILE | sixfold-server admin import-puzzles -");
  }
  // Not /dev/stdin, which cannot be opened where it is a socket or another user's pipe.
  std::unique_ptr<std::istream> file = std::make_unique<std::istream>(std::cin.rdbuf());
  if (path != "-") file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*file || std::filesystem::is_directory(path)) throw SetupError("cannot read " + path);
  encoding::DecodedStream text(std::move(file));
  // First, or one that the file has too would not count as shipped, and never be a day's puzzle.
  puzzles::add_shipped(job.connection);
  // A batch that a crash loses is added by the next run.
  job.connection.script("set synchronous_commit = off; set statement_timeout = 0");
  const auto imported =
      puzzles::import(job.connection, text, {}, [](std::size_t line, const std::string& cause) {
        std::fputs(std::format("line {}: {}\n", line, cause).c_str(), stderr);
      });
  if (!imported) throw SetupError(path + ": " + imported.error().message);
  job.connection.script("set synchronous_commit = default; analyze puzzles");
  const std::string counts = std::format("added: {}, known already: {}, refused: {}",
                                         imported->added, imported->known, imported->refused);
  staff::Act(job.connection, {}).done("import-puzzles", std::nullopt, counts).value();
  return "Puzzles " + counts + ".\n";
}

std::string expire(Job& job) {
  Expired all{.more = true};
  while (all.more) {
    const Expired some = expire_some(job.connection, job.config.expiry);
    all = {all.guests + some.guests, all.logins + some.logins, all.tables + some.tables, some.more};
  }
  return std::format("Removed guests: {}, logins: {}, empty tables: {}.\n", all.guests, all.logins,
                     all.tables);
}

std::string back_up(Job& job) {
  db::back_up(job.address, job.request.argument);
  return "The backup is in " + job.request.argument + ".\n";
}

std::string restore(Job& job) {
  namespace fs = std::filesystem;
  const std::string& data = job.config.data;
  db::restore(job.address, job.request.argument, job.request.replace,
              fs::is_directory(data) ? data : fs::temp_directory_path().string());
  return "The database is restored.\n";
}

/// A backup may be of any schema, and a restore may replace any: that is how to roll back.
void require_schema(Job& job) {
  const auto run = job.request.verb->run;
  const std::size_t version = db::schema_version(job.connection);
  if (run == restore) return;
  if (version == 0) throw SetupError("no Sixfold server has used this database");
  if (run == back_up) return;
  db::refuse_newer("the database", version);
  if (version < db::known_schema_version()) {
    throw SetupError("the database is of an older release. Start the server once, to migrate it");
  }
}

void check_data_folder(const std::string& data, bool may_create) {
  if (data.empty()) throw SetupError("HOME is not set, so name a data folder with --data");
  // Files that another user made here would keep the server from starting.
  if (struct stat folder{}; stat(data.c_str(), &folder) == 0 && folder.st_uid != geteuid()) {
    throw SetupError("the data folder " + data + " belongs to user " +
                     std::to_string(folder.st_uid) + ". Run this as that user, with sudo -u");
  }
  std::error_code error;
  if (!may_create && !std::filesystem::exists(data + "/postgres/PG_VERSION", error)) {
    throw SetupError("there is no database in " + data +
                     ". Name the server's settings with --config, --data or --database");
  }
}

std::string run_job(Job job) {
  try {
    require_schema(job);
    return job.request.verb->run(job);
  } catch (const db::Failure& error) {
    throw std::runtime_error("the database: " + std::string(trim(error.what())));
  }
}

}  // namespace

std::span<const Verb> verbs() {
  static const std::vector<Verb> all = [] {
    std::vector<Verb> list(std::from_range, staff_verbs());
    list.insert(list.end(),
                {
                    {"import-puzzles", "FILE", "",
                     "Add the puzzles of Lichess's CSV; - reads standard input", import_puzzles},
                    {"expire", "", "", "Remove now what has expired", expire},
                    {"backup", "FILE", "", "Write the database to a new file", back_up},
                    {"restore", "FILE", "replace", "Load a backup, while no server runs", restore},
                });
    return list;
  }();
  return all;
}

std::string run(const Config& config, const Request& request) {
  const bool restoring = request.verb->run == restore;
  // Before a database is created for nothing.
  if (restoring && !std::filesystem::is_regular_file(request.argument)) {
    throw SetupError("there is no file " + request.argument);
  }
  if (!config.database.empty()) return run_job({config, request, config.database});

  // With no server running, this runs the private database, and keeps servers out meanwhile.
  check_data_folder(config.data, restoring);
  Loop loop;
  const File lock = open_data_lock(config.data);
  std::optional<PrivatePostgres> postgres;
  if (lock.try_lock()) postgres.emplace(loop, config.data);
  const File cluster(config.data + "/postgres", O_PATH | O_DIRECTORY);
  return run_job({config, request, socket_address(cluster)});
}

}  // namespace sixfold::server::admin
