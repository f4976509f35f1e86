#include <filesystem>

#include <doctest/doctest.h>

#include "tests/fuzz/targets.hpp"
#include "tests/support/files.hpp"

namespace sixfold::fuzz {
namespace {

/// A seed must be accepted, or it would not lead the fuzzer into the parser. An input that once
/// found a fault, named `found-*`, need only keep the properties.
void replay(const std::string& name, bool (*target)(std::string_view)) {
  int seeds = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(test::source_path("tests/fuzz/seeds/" + name))) {
    INFO(file.path().string());
    const bool was_accepted = target(test::read_file(file.path()));
    if (file.path().filename().string().starts_with("found-")) continue;
    CHECK(was_accepted);
    ++seeds;
  }
  CHECK(seeds > 0);
}

TEST_CASE("the FEN fuzz inputs round-trip") { replay("fen", fen); }
TEST_CASE("the chess move fuzz inputs round-trip") { replay("chess_move", chess_move); }
TEST_CASE("the PGN fuzz inputs round-trip") { replay("pgn", pgn); }
TEST_CASE("the Polyglot fuzz inputs give legal moves") { replay("polyglot_book", polyglot_book); }
TEST_CASE("the opening name fuzz inputs round-trip") { replay("opening_names", opening_names); }
TEST_CASE("the EPD fuzz inputs round-trip") { replay("epd", epd); }
TEST_CASE("the cube position fuzz inputs round-trip") { replay("cube_position", cube_position); }
TEST_CASE("the cube action fuzz inputs round-trip") { replay("cube_action", cube_action); }
TEST_CASE("the rules file fuzz inputs round-trip") { replay("rules_file", rules_file); }
TEST_CASE("the game file fuzz inputs round-trip") { replay("game_file", game_file); }
TEST_CASE("the puzzle file fuzz inputs round-trip") { replay("puzzle_file", puzzle_file); }
TEST_CASE("the Rubik fuzz inputs round-trip") {
  replay("rubik_facelets", rubik_facelets);
  replay("rubik_formula", rubik_formula);
  replay("rubik_state", rubik_state);
  replay("rubik_solution", rubik_solution);
}
#ifdef SIXFOLD_WITH_SERVER
TEST_CASE("the client message fuzz inputs break no table") {
  replay("client_message", client_message);
}
TEST_CASE("the bridges' fuzz inputs give legal positions and harmless text") {
  replay("lichess_stream", lichess_stream);
  replay("ics_stream", ics_stream);
  replay("tcp_board", tcp_board);
}
#endif

}  // namespace
}  // namespace sixfold::fuzz
