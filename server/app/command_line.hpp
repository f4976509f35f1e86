#pragma once

#include "server/app/config.hpp"

namespace sixfold::server {

struct Invocation {
  Config config;

  /// If not empty, the program prints this instead of serving: help, its version, a check's result.
  std::string output;
};

/// Reads the flags and the file that they name, flags winning, and checks the whole. Throws a
/// SetupError.
Invocation read_command_line(int argc, const char* const* argv);

}  // namespace sixfold::server
