#pragma once

#include <string>

#include "engine-core/cli/command.hpp"
#include "engine-core/rubik/cube.hpp"
#include "engine-core/rubik/notation.hpp"

namespace sixfold::cli {

/// The values of the `rubik` commands' arguments. Each command declares those that it takes.
struct RubikArguments {
  int size = 0;
  std::string cube;
  std::string moves;
  std::string save;
  rubik::Lowercase lowercase = rubik::Lowercase::slice;
  rubik::Notation notation = rubik::Notation::standard;

  void add_size(Command& command);
  void add_cube(Command& command);
  /// MOVES and --lowercase.
  void add_moves(Command& command);
  void add_lowercase(Command& command);
  void add_notation(Command& command);

  /// From facelets, a file of them, a state file, or `-` for either on standard input.
  [[nodiscard]] Result<rubik::Cube> read_cube() const;
  [[nodiscard]] Result<rubik::Moves> read_moves() const;
  /// Says on standard error how lower-case letters were read.
  void tell_reading() const;
};

}  // namespace sixfold::cli
