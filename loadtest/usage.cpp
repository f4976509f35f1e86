#include "loadtest/usage.hpp"

#include <filesystem>
#include <format>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>

#include <unistd.h>

#include "engine-core/base/text.hpp"

namespace sixfold::load {
namespace {

struct Process {
  int parent = 0;
  Usage own;
  double reaped_cpu_seconds = 0;
};

std::optional<Process> read_stat(const std::string& path) {
  std::string line;
  if (!std::getline(std::ifstream(path), line)) return {};
  // By their numbers in proc_pid_stat(5). The second is the name, which may hold anything.
  const auto fields = words(std::string_view(line).substr(line.rfind(')') + 1));
  const auto field = [&](int number) { return std::stod(std::string(fields.at(number - 3))); };
  const auto ticks = static_cast<double>(sysconf(_SC_CLK_TCK));
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  return Process{.parent = static_cast<int>(field(4)),
                 .own = {(field(14) + field(15)) / ticks, field(24) * page},
                 .reaped_cpu_seconds = (field(16) + field(17)) / ticks};
}

std::optional<Process> look_at(int pid) { return read_stat(std::format("/proc/{}/stat", pid)); }

}  // namespace

Usage usage_of(std::span<const int> pids) {
  Usage sum;
  for (const int pid : pids) {
    const auto process = look_at(pid);
    if (!process) throw std::runtime_error("there is no process " + std::to_string(pid));
    sum.cpu_seconds += process->own.cpu_seconds;
    sum.resident_bytes += process->own.resident_bytes;
  }
  return sum;
}

double cpu_seconds_of_main_thread(int pid) {
  return read_stat(std::format("/proc/{0}/task/{0}/stat", pid)).value().own.cpu_seconds;
}

double cpu_seconds_of_children(int pid) {
  double sum = look_at(pid).value_or(Process{}).reaped_cpu_seconds;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const auto process = parse_int(entry.path().filename().string()).and_then(look_at);
    if (process && process->parent == pid) sum += process->own.cpu_seconds;
  }
  return sum;
}

}  // namespace sixfold::load
