#include "server/runtime/process_metrics.hpp"

#include <ctime>
#include <fstream>

#include <dirent.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sixfold::server {
namespace {

double cpu_seconds() {
  timespec used{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

double resident_bytes() {
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double max_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<double>(limit.rlim_cur);
}

double open_files() {
  // Since Linux 6.2 the folder's size is the count, which spares the loop a walk over each socket.
  constexpr const char* path = "/proc/self/fd";
  struct stat folder{};
  if (stat(path, &folder) == 0 && folder.st_size > 0) return static_cast<double>(folder.st_size);

  DIR* listing = opendir(path);
  if (listing == nullptr) return errno == EMFILE ? max_files() : 0;
  double count = -3;  // Its own descriptor, "." and "..".
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing.
  while (readdir(listing) != nullptr) ++count;
  closedir(listing);
  return count;
}

}  // namespace

std::vector<prometheus::MetricFamily> process_metrics(double start_seconds) {
  using enum prometheus::MetricType;
  const auto number = [](double value) {
    return std::vector<prometheus::ClientMetric>{{.counter = {value}, .gauge = {value}}};
  };
  return {
      {"process_cpu_seconds_total", "CPU time, user and system.", Counter, number(cpu_seconds())},
      {"process_resident_memory_bytes", "Memory in use.", Gauge, number(resident_bytes())},
      {"process_open_fds", "Open files and sockets.", Gauge, number(open_files())},
      {"process_max_fds", "The limit on open files and sockets.", Gauge, number(max_files())},
      {"process_start_time_seconds", "When the server started.", Gauge, number(start_seconds)},
  };
}

}  // namespace sixfold::server
