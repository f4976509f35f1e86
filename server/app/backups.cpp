#include "server/app/backups.hpp"

#include <ctime>
#include <filesystem>
#include <set>
#include <thread>

#include <sys/resource.h>

#include "engine-core/base/text.hpp"
#include "server/db/backup.hpp"
#include "server/db/schema.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

namespace fs = std::filesystem;

constexpr int backup_niceness = 10;

fs::path backup_folder(const Config& config) {
  return config.backup.folder.empty() ? config.data + "/backups" : config.backup.folder;
}

/// The files KIND-TIME.dump with this suffix, the newest first.
std::set<fs::path, std::greater<>> files_of(const fs::path& folder, const std::string& kind,
                                            const std::string& suffix) {
  std::set<fs::path, std::greater<>> files;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    const std::string name = path.filename();
    if (name.starts_with(kind + "-2") && name.contains("Z.dump") && name.ends_with(suffix)) {
      files.insert(path);
    }
  }
  return files;
}

/// Writes KIND-TIME.dump, once what was cut short has made room.
fs::path write_backup(const std::string& database, const fs::path& folder,
                      const std::string& kind) {
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
  for (const fs::path& path : files_of(folder, kind, ".part")) fs::remove(path);
  const auto moment =
      std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  fs::path file = folder / std::format("{}-{:%Y%m%dT%H%M%S}Z.dump", kind, moment);
  db::back_up(database, file);
  return file;
}

/// `latest` stays even if the clock has been put back.
void prune(const fs::path& latest, const std::string& kind, int keep) {
  auto older = files_of(latest.parent_path(), kind, "Z.dump");
  older.erase(latest);
  for (const fs::path& path : older | std::views::drop(keep - 1)) fs::remove(path);
}

}  // namespace

void back_up_before_migration(const Config& config, const std::string& database) {
  if (config.backup.keep == 0) return;
  std::size_t version = 0;
  try {
    db::Connection connection(database);
    db::require_fit(connection);
    version = db::schema_version(connection);
  } catch (const db::Failure& error) {
    // No SetupError: it may pass, so a service manager should try again.
    throw std::runtime_error("cannot connect to the database: " + std::string(trim(error.what())));
  }
  if (version == 0 || version >= db::known_schema_version()) return;
  try {
    // A start that fails again and again replaces only its own backup.
    const std::string kind = std::format("upgrade-from-{}", version);
    const std::string file = write_backup(database, backup_folder(config), kind);
    prune(file, kind, 1);
    log::info("backed up the database before migrating it", {{"file", file}});
  } catch (const std::exception& error) {
    throw SetupError(std::format(
        "the database must be backed up before it is migrated, and that failed: {}. If you have a "
        "backup of your own, start once with --backup-keep 0",
        error.what()));
  }
}

DailyBackups::DailyBackups(const Config& config, std::string database, Metrics& metrics,
                           Relay& relay)
    : config_(config), database_(std::move(database)), metrics_(metrics), relay_(relay) {}

Time DailyBackups::next_due(Time backed_up_at) {
  const std::time_t seconds = backed_up_at / 1000;
  std::tm local{};
  localtime_r(&seconds, &local);
  if (local.tm_hour >= hour) ++local.tm_mday;
  local.tm_hour = hour;
  local.tm_min = local.tm_sec = 0;
  local.tm_isdst = -1;
  return std::mktime(&local) * Time{1000};
}

void DailyBackups::check(Time backed_up_at) {
  if (config_.backup.keep == 0) return;
  const std::int64_t seconds = backed_up_at / 1000;
  metrics_.set("last_backup_timestamp_seconds", static_cast<double>(seconds));
  if (*state_ == State::failed) {
    *state_ = State::idle;
    metrics_.count("backup_failures_total");
  }
  const bool due = now() >= std::max(next_due(backed_up_at), next_try_);
  if (!due || *state_ == State::running || relay_.leader() != relay_.self()) return;
  next_try_ = now() + retry_pause;
  *state_ = State::running;
  std::thread([state = state_, database = database_, folder = backup_folder(config_),
               keep = config_.backup.keep] {
    setpriority(PRIO_PROCESS, 0, backup_niceness);  // Of this thread, and so of pg_dump.
    try {
      const std::string file = write_backup(database, folder, "daily");
      db::Connection(database).execute("update site set backed_up_at = now()");
      // Only now, or the retries at a database that takes no writes would push out all other days.
      prune(file, "daily", keep);
      log::info("backed up the database", {{"file", file}});
      *state = State::idle;
    } catch (const std::exception& error) {
      log::error("the daily backup failed", {{"cause", error.what()}});
      *state = State::failed;
    }
  }).detach();
}

}  // namespace sixfold::server
