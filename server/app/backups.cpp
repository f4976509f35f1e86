#include "server/app/backups.hpp"

#include <ctime>
#include <filesystem>
#include <thread>

#include <sys/resource.h>

#include "server/db/backup.hpp"
#include "server/db/schema.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

constexpr int kept_before_upgrades = 3;
constexpr int backup_niceness = 10;

std::filesystem::path backup_folder(const Config& config) {
  return config.backup.folder.empty() ? config.data + "/backups" : config.backup.folder;
}

/// Writes KIND-TIME.dump. Only then does it remove the oldest of that kind, and what was cut short.
std::string rotate(const std::string& database, const std::filesystem::path& folder,
                   const std::string& kind, int keep) {
  namespace fs = std::filesystem;
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
  const auto moment =
      std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  std::string file = folder / std::format("{}-{:%Y%m%dT%H%M%S}Z.dump", kind, moment);
  db::back_up(database, file);

  std::set<fs::path, std::greater<>> older;
  for (const fs::path& path : std::vector<fs::path>(fs::directory_iterator(folder), {})) {
    const std::string name = path.filename();
    if (!name.starts_with(kind + "-2") || !name.contains("Z.dump") || path == file) continue;
    if (name.ends_with("Z.dump")) older.insert(path);
    if (name.ends_with(".part")) fs::remove(path);
  }
  for (const fs::path& path : older | std::views::drop(keep - 1)) fs::remove(path);
  return file;
}

/// The latest moment at which a backup fell due.
Time last_due(Time moment) {
  const std::time_t seconds = moment / 1000;
  std::tm local{};
  localtime_r(&seconds, &local);
  if (local.tm_hour < DailyBackups::hour) --local.tm_mday;
  local.tm_hour = DailyBackups::hour;
  local.tm_min = local.tm_sec = 0;
  local.tm_isdst = -1;
  return std::mktime(&local) * Time{1000};
}

}  // namespace

void back_up_before_migration(const Config& config, const std::string& database) {
  if (config.backup.keep == 0) return;
  try {
    db::Connection connection(database);
    const std::size_t version = db::schema_version(connection);
    if (version == 0 || version >= db::known_schema_version()) return;
  } catch (const db::Failure&) {
    return;  // The start that follows says what is wrong.
  }
  try {
    const auto file = rotate(database, backup_folder(config), "upgrade", kept_before_upgrades);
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

void DailyBackups::check(Time backed_up_at) {
  if (config_.backup.keep == 0) return;
  metrics_.set("last_backup_timestamp_seconds", static_cast<double>(backed_up_at / 1000));
  if (*state_ == State::failed) {
    *state_ = State::idle;
    metrics_.count("backup_failures_total");
  }
  const bool due = backed_up_at < last_due(now()) && now() >= next_try_;
  if (!due || *state_ == State::running || relay_.leader() != relay_.self()) return;
  next_try_ = now() + retry_pause;
  *state_ = State::running;
  std::thread([state = state_, database = database_, folder = backup_folder(config_),
               keep = config_.backup.keep] {
    setpriority(PRIO_PROCESS, 0, backup_niceness);  // Of this thread, and so of pg_dump.
    try {
      const std::string file = rotate(database, folder, "daily", keep);
      db::Connection(database).execute("update site set backed_up_at = now()");
      log::info("backed up the database", {{"file", file}});
      *state = State::idle;
    } catch (const std::exception& error) {
      log::error("the daily backup failed", {{"cause", error.what()}});
      *state = State::failed;
    }
  }).detach();
}

}  // namespace sixfold::server
