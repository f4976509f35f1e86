#pragma once

#include <span>
#include <string>

#include "server/app/admin/verbs.hpp"
#include "server/app/config.hpp"

namespace sixfold::server {

struct Invocation {
  Config config;

  /// If not empty, the program prints this and does no more: its help, or its version.
  std::string output;

  bool check_only = false;
  std::optional<admin::Request> admin;
};

/// Reads the file, the environment and the flags, each of which overrides those before it. Throws a
/// SetupError.
Invocation read_command_line(int argc, const char* const* argv);

/// Wipes a database address that has a password from the arguments, which every user can read.
void hide_password(std::span<char*> arguments, const std::string& database);

}  // namespace sixfold::server
