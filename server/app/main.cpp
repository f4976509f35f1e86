#include <csignal>
#include <cstdio>

#include "server/app/build_info.hpp"
#include "server/app/command_line.hpp"
#include "server/app/serve.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

/// Does what was asked, and returns what is left to print.
std::string run(const Invocation& invocation) {
  const Config& config = invocation.config;
  if (!invocation.output.empty()) return invocation.output;
  if (invocation.admin || invocation.check_only) log::start("warning");
  if (invocation.admin) return admin::run(config, *invocation.admin);
  if (invocation.check_only) {
    check(config);
    preflight(config);
    return "The settings are valid.\n";
  }

  // A reload that comes before the server is ready must not end it.
  std::signal(SIGHUP, SIG_IGN);
  log::start(config.log_level, config.log_format, config.node.name);
  check(config);
  log::info("starting", {{"version", build_info().version}, {"commit", build_info().commit}});
  serve(config);
  return {};
}

}  // namespace
}  // namespace sixfold::server

int main(int argc, char** argv) {
  using namespace sixfold::server;
  // A closed pipe on standard output or error must not end anyone's game.
  std::signal(SIGPIPE, SIG_IGN);
  bool logs_json = false;
  try {
    const Invocation invocation = read_command_line(argc, argv);
    hide_password({argv, argv + argc}, invocation.config.database);
    logs_json =
        invocation.config.log_format == "json" && !invocation.admin && !invocation.check_only;
    std::fputs(run(invocation).c_str(), stdout);
    return 0;
  } catch (const std::exception& error) {
    if (logs_json) {
      log::error("the server cannot run", {{"cause", error.what()}});
    } else {
      std::fprintf(stderr, "error: %s\n", error.what());
    }
    return dynamic_cast<const SetupError*>(&error) != nullptr ? 2 : 1;
  }
}
