#pragma once

#include "engine-core/cli/command.hpp"

// Each of these declares commands of the `sixfold` program, in the file that carries them out.
namespace sixfold::cli {

/// perft, moves, play, replay and rules.
void add_game_commands(Command& program);
void add_pgn(Command& program);
void add_best(Command& program);
void add_uci(Command& program);
void add_match(Command& program);
void add_suite(Command& program);
void add_opening(Command& program);
void add_tablebases(Command& program);
void add_rubik(Command& program);
void add_rubik_solve(Command& rubik);
void add_bench(Command& program);

}  // namespace sixfold::cli
