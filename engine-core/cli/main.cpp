#include "engine-core/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace sixfold::cli;
  return Command::run_program(argc, argv, [](Command& program) {
    add_game_commands(program);
    add_pgn(program);
    add_best(program);
    add_uci(program);
    add_match(program);
    add_suite(program);
    add_opening(program);
    add_tablebases(program);
    add_rubik(program);
    add_bench(program);
  });
}
