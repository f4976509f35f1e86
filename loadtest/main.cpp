#include <csignal>
#include <cstdio>

#include <sys/resource.h>

#include "loadtest/harness.hpp"
#include "loadtest/scenarios.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::load {
namespace {

void print(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

/// Returns whether all went without a fault. A missed target is none.
bool run(const Options& options) {
  std::vector<Report> reports;
  bool sound = true;
  if (!options.json) print("On " + describe_machine() + "\n");
  for (const std::string& name : options.scenarios) {
    Report& report = reports.emplace_back(name);
    Harness harness(options, report);
    find_scenario(name).run(harness);
    harness.conclude();
    if (!options.as_targeted()) report.targets.clear();
    sound = sound && report.faults.empty();
    if (!options.json) print(to_text(report));
  }
  if (options.json) print(to_json(reports));
  return sound;
}

}  // namespace
}  // namespace sixfold::load

int main(int argc, char** argv) try {
  std::signal(SIGPIPE, SIG_IGN);
  sixfold::server::log::start("warning");
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  const auto options = sixfold::load::read_options(argc, argv);
  return !options || sixfold::load::run(*options) ? 0 : 1;
} catch (const sixfold::server::SetupError& refusal) {
  std::fprintf(stderr, "error: %s\n", refusal.what());
  return 2;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 1;
}
