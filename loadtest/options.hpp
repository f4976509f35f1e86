#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loadtest/target.hpp"

namespace sixfold::load {

/// The command line. A size that is left out takes each scenario's own, which is its target's.
struct Options {
  std::vector<std::string> scenarios;
  std::optional<int> tables;
  std::optional<int> rate;  ///< Moves a second.
  std::optional<int> seconds;
  std::optional<int> connections;
  std::optional<int> ai_seats;
  std::optional<int> games;
  bool json = false;
  bool plain = false;  ///< No TLS to the server that it starts.

  std::string server;           ///< The program to start, if there are no targets.
  std::vector<Target> targets;  ///< Servers that are running already.
  std::string database;         ///< Theirs, or "".
  std::vector<int> pids;        ///< Theirs.

  [[nodiscard]] bool as_targeted() const {
    return !plain && !tables && !rate && !seconds && !connections && !ai_seats && !games;
  }
};

/// Empty if it has printed the help or the version. Throws a SetupError for what it refuses.
std::optional<Options> read_options(int argc, char** argv);

}  // namespace sixfold::load
