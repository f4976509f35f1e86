#include "server/db/private_postgres.hpp"

#include <algorithm>
#include <filesystem>
#include <format>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <libpq-fe.h>
#include <unistd.h>

#include "engine-core/base/text.hpp"

namespace sixfold::server {
namespace {

namespace fs = std::filesystem;

constexpr Millis predecessor_timeout = 60'000;
constexpr Millis supervision_interval = 250;
constexpr Millis longest_restart_pause = 8000;

/// PostgreSQL cannot run without room for another file of its write-ahead log, which has 16 MiB.
constexpr std::uintmax_t least_room = 17 << 20;

void pause_briefly() { std::this_thread::sleep_for(std::chrono::milliseconds(20)); }

/// PostgreSQL believes its lock files if any process has the id in them, even a zombie or, after a
/// reboot, a stranger. A live one has the cluster as its working folder.
void remove_stale_locks(const std::string& cluster) {
  const std::string pid_file = cluster + "/postmaster.pid";
  if (!fs::exists(pid_file)) return;
  const std::string text = read_file(pid_file);
  std::error_code unknown;
  if (fs::equivalent("/proc/" + text.substr(0, text.find('\n')) + "/cwd", cluster, unknown)) return;
  fs::remove(pid_file);
  fs::remove(cluster + "/.s.PGSQL.5432.lock");
}

/// From the status line of its lock file, since a ping could block.
bool is_ready(const std::string& cluster) {
  std::ifstream file(cluster + "/postmaster.pid");
  for (std::string line; std::getline(file, line);) {
    if (trim(line) == "ready") return true;
  }
  return false;
}

}  // namespace

std::uintmax_t free_bytes(const std::string& folder) {
  std::error_code unknown;
  const fs::space_info space = fs::space(folder, unknown);
  return geteuid() == 0 ? space.free : space.available;
}

std::string socket_address(const File& cluster_folder) {
  // A socket's path may have 107 bytes at most; this name for the folder is always short.
  return std::format("host=/proc/{}/fd/{} port=5432 user=sixfold dbname=postgres",
                     fs::read_symlink("/proc/self").string(), cluster_folder.descriptor());
}

PrivatePostgres::PrivatePostgres(Loop& loop, const std::string& data_folder)
    : cluster_(fs::absolute(data_folder) / "postgres"),
      log_path_(cluster_ + ".log"),
      identity_(identity_for(cluster_)),
      log_(log_path_, O_RDWR | O_CREAT | O_APPEND),
      lock_(cluster_ + ".lock", O_RDONLY | O_CREAT),
      pauses_(supervision_interval, longest_restart_pause),
      supervision_(loop) {
  wait_for_predecessor();
  transfer_folder(identity_, cluster_);
  if (!fs::exists(cluster_ + "/PG_VERSION")) create_cluster();
  cluster_folder_ = File(cluster_, O_PATH | O_DIRECTORY);
  start();
  wait_until_ready();
  supervise(supervision_interval);
}

void PrivatePostgres::wait_for_predecessor() const {
  for (const Time give_up = now() + predecessor_timeout; !lock_.try_lock(); pause_briefly()) {
    if (now() > give_up) fail("the PostgreSQL of an earlier server has not stopped");
  }
}

void PrivatePostgres::create_cluster() {
  log::info("creating the database", {{"path", cluster_}});
  // Built aside and renamed, so that an interrupted start leaves no half of a cluster.
  const std::string draft = cluster_ + ".new";
  fs::remove_all(draft);
  make_folder_for(identity_, draft);
  // All commits wait while a new file of the write-ahead log is filled with zeros, so those are
  // small.
  ChildProcess initdb =
      run("initdb", {"--wal-segsize=2", "--pgdata", draft, "--username=sixfold", "--auth=trust",
                     "--encoding=UTF8", "--locale=C", "--no-instructions"});
  if (!initdb.succeeds()) fail("the database could not be created");
  rename_durably(draft, cluster_);
}

void PrivatePostgres::start() {
  remove_stale_locks(cluster_);
  postgres_.emplace(run("postgres", {"-D", cluster_, "-p", "5432", "--listen_addresses=",
                                     "--unix_socket_directories=.", "--log_checkpoints=off"}));
}

ChildProcess PrivatePostgres::run(const std::string& program,
                                  std::vector<std::string> arguments) const {
  return start_child(find_postgres_programs(program).front(), std::move(arguments), identity_, log_,
                     &lock_);
}

void PrivatePostgres::wait_until_ready() {
  // No time limit: recovery after a crash takes as long as it takes.
  while (PQping(address().c_str()) != PQPING_OK) {
    if (!postgres_->running()) fail("PostgreSQL did not start");
    pause_briefly();
  }
}

void PrivatePostgres::supervise(Millis pause) {
  supervision_.start(pause, [this] {
    if (!postgres_->running()) return restart();
    if (restarting_ && is_ready(cluster_)) {
      log::info("PostgreSQL runs again");
      restarting_ = false;
      pauses_.reset();
    }
    supervise(supervision_interval);
  });
}

void PrivatePostgres::restart() {
  if (std::exchange(restarting_, true)) {
    failures_.warning("PostgreSQL does not start; still trying", {{"cause", failure_cause()}});
  } else {
    log::warning("PostgreSQL has stopped; starting it again", {{"cause", failure_cause()}});
  }
  try {
    start();
  } catch (const std::exception& error) {
    failures_.warning("PostgreSQL does not start; still trying", {{"cause", error.what()}});
  }
  supervise(pauses_.next());
}

std::string PrivatePostgres::failure_cause() const {
  // Then the log cannot say so itself.
  if (free_bytes(log_path_) < least_room) return "the disk that holds " + cluster_ + " is full";

  constexpr off_t shown_bytes = 400;
  const off_t skipped = std::max<off_t>(0, lseek(log_.descriptor(), 0, SEEK_END) - shown_bytes);
  std::string text(shown_bytes, ' ');
  text.resize(std::max<ssize_t>(0, pread(log_.descriptor(), text.data(), text.size(), skipped)));
  const auto start = skipped > 0 ? text.find('\n') + 1 : 0;
  return log_path_ + " ends:\n" + text.substr(start);
}

void PrivatePostgres::fail(const std::string& what) const {
  throw std::runtime_error(what + ": " + failure_cause());
}

}  // namespace sixfold::server
