#include "server/store/private_postgres.hpp"

#include <algorithm>
#include <filesystem>
#include <thread>

#include <fcntl.h>
#include <libpq-fe.h>
#include <unistd.h>

#include "server/runtime/log.hpp"
#include "server/runtime/setup_error.hpp"
#include "sixfold/base/text.hpp"

namespace sixfold::server {
namespace {

namespace fs = std::filesystem;

constexpr Millis predecessor_patience = 60'000;
constexpr Millis supervision_interval = 250;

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

}  // namespace

std::string find_postgres_program(const std::string& name) {
  std::error_code unknown;
  const fs::path package = fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path();
  std::string packaged = package / "lib/postgresql/bin" / name;
  if (!unknown && access(packaged.c_str(), X_OK) == 0) return packaged;

  const char* path = secure_getenv("PATH");
  const std::string folders = std::string(SIXFOLD_POSTGRES_FOLDER ":") + (path ? path : "");
  for (const auto folder : split(folders, ':')) {
    std::string program = std::string(folder) + "/" + name;
    if (access(program.c_str(), X_OK) == 0) return program;
  }
  throw SetupError("PostgreSQL's " + name + " is not on PATH. Install it, or give --database URL");
}

PrivatePostgres::PrivatePostgres(Loop& loop, const std::string& data_folder)
    : cluster_(fs::absolute(data_folder) / "postgres"),
      log_path_(cluster_ + ".log"),
      identity_(identity_for(cluster_)),
      log_(log_path_, O_WRONLY | O_CREAT | O_APPEND),
      lock_(cluster_ + ".lock", O_RDONLY | O_CREAT),
      supervision_(loop) {
  wait_for_predecessor();
  hand_over(identity_, cluster_);
  if (!fs::exists(cluster_ + "/PG_VERSION")) create_cluster();
  cluster_folder_ = File(cluster_, O_PATH | O_DIRECTORY);
  start();
  wait_until_ready();
  supervise();
}

std::string PrivatePostgres::address() const {
  // A socket's path may have 107 bytes at most; this name for the folder is always short.
  return "host=/proc/self/fd/" + std::to_string(cluster_folder_.descriptor()) +
         " port=5432 user=sixfold dbname=postgres";
}

void PrivatePostgres::wait_for_predecessor() const {
  for (const Time give_up = now() + predecessor_patience; !lock_.try_lock(); pause_briefly()) {
    if (now() > give_up) fail("the PostgreSQL of an earlier server has not stopped");
  }
}

void PrivatePostgres::create_cluster() {
  log::info("creating the database", {{"path", cluster_}});
  // Built aside and renamed, so that an interrupted start leaves no half of a cluster.
  const std::string draft = cluster_ + ".new";
  fs::remove_all(draft);
  make_folder_for(identity_, draft);
  Child initdb({find_postgres_program("initdb"), "--pgdata", draft, "--username=sixfold",
                "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-instructions"},
               identity_, log_.descriptor(), lock_.descriptor());
  if (!initdb.succeeds()) fail("the database could not be created");
  rename_durably(draft, cluster_);
}

void PrivatePostgres::start() {
  remove_stale_locks(cluster_);
  postgres_.emplace(
      std::vector<std::string>{find_postgres_program("postgres"), "-D", cluster_, "-p", "5432",
                               "--listen_addresses=", "--unix_socket_directories=.",
                               "--log_checkpoints=off"},
      identity_, log_.descriptor(), lock_.descriptor());
}

void PrivatePostgres::wait_until_ready() {
  // No time limit: recovery after a crash takes as long as it takes.
  while (PQping(address().c_str()) != PQPING_OK) {
    if (!postgres_->running()) fail("PostgreSQL did not start");
    pause_briefly();
  }
}

void PrivatePostgres::supervise() {
  supervision_.start(supervision_interval, [this] {
    supervise();
    if (postgres_->running()) return;
    log::warning("PostgreSQL has stopped; starting it again", {{"log", log_path_}});
    try {
      start();
    } catch (const std::exception& error) {
      log::error("cannot start PostgreSQL", {{"cause", error.what()}});
    }
  });
}

void PrivatePostgres::fail(const std::string& what) const {
  constexpr off_t shown_bytes = 600;
  const File file(log_path_, O_RDONLY);
  const off_t skipped = std::max<off_t>(0, lseek(file.descriptor(), 0, SEEK_END) - shown_bytes);
  std::string text(shown_bytes, ' ');
  text.resize(std::max<ssize_t>(0, pread(file.descriptor(), text.data(), text.size(), skipped)));
  const auto start = skipped > 0 ? text.find('\n') + 1 : 0;
  throw std::runtime_error(what + ". The end of " + log_path_ + ":\n" + text.substr(start));
}

}  // namespace sixfold::server
