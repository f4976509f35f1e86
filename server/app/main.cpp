#include <csignal>
#include <cstdio>

#include "server/app/command_line.hpp"
#include "server/app/serve.hpp"
#include "server/runtime/setup_error.hpp"

int main(int argc, char** argv) {
  using namespace sixfold::server;
  // A closed pipe on standard output or error must not end anyone's game.
  std::signal(SIGPIPE, SIG_IGN);
  try {
    const auto [config, output] = read_command_line(argc, argv);
    if (output.empty()) serve(config);
    std::fputs(output.c_str(), stdout);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return dynamic_cast<const SetupError*>(&error) != nullptr ? 2 : 1;
  }
}
