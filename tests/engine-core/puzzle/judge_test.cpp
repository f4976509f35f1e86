#include "tests/engine-core/puzzle/puzzles.hpp"

namespace sixfold::puzzle::test {
namespace {

/// "solved", "wrong", "refused", or the rival's reply.
std::string judged(const Puzzle& puzzle, std::string_view attempt) {
  const auto verdict = judge(puzzle, listed(attempt));
  if (!verdict) return "refused";
  if (verdict->status == Verdict::Status::right) return verdict->reply;
  return verdict->status == Verdict::Status::solved ? "solved" : "wrong";
}

TEST_CASE("a right move gets the reply, and the last one solves") {
  const Puzzle puzzle = puzzle_of(knight_fork, "h7h6 d5c7 e8d7 c7a8");
  CHECK(judged(puzzle, "").empty());
  CHECK(judged(puzzle, "d5c7") == "e8d7");
  CHECK(judged(puzzle, "Nc7+ Nxa8") == "solved");
  CHECK(judged(puzzle, "d5f6") == "wrong");
  CHECK(judged(puzzle, "d5c7 c7b5") == "wrong");
}

TEST_CASE("an illegal move, a ruling and a move after the end are refused") {
  const Puzzle puzzle = puzzle_of(knight_fork, "h7h6 d5c7 e8d7 c7a8");
  for (const char* attempt :
       {"d5d6", "nonsense", "resign:2", "stop", "d5f6 g7f6", "d5c7 c7a8 d7c6"}) {
    CHECK_MESSAGE(judged(puzzle, attempt) == "refused", std::string(attempt));
  }
}

TEST_CASE("any other mate solves a chess puzzle, even before its line ends") {
  CHECK(judged(puzzle_of(back_rank, "b7b6 a1a8"), "e1e8") == "solved");
  CHECK(judged(puzzle_of(back_rank, "b7b6 a1a8"), "e1e7") == "wrong");
  CHECK(judged(puzzle_of(back_rank, "b7b6 e1e7 b6b5 a1a8"), "a1a8") == "solved");
}

TEST_CASE("any other mate solves a cube puzzle, and no other move does") {
  const std::string position = "g41=1K,e32=4Q,c36=4B,e48=4R,d68=4K 1 5 14 - 0,0,0,2,0,0 - -";
  const Puzzle quiet = puzzle_of(position, "g41g31 d68d67", "classic");
  const auto game = start(quiet).value();
  int mates = 0;
  for (const game::ActionView& action : game->legal_actions()) {
    if (action.action == "d68d67") continue;
    game->play(action.action).value();
    const bool mate = game->view().mated_by == 4;
    game->undo();
    mates += mate ? 1 : 0;
    CHECK_MESSAGE(judged(quiet, action.action) == (mate ? "solved" : "wrong"), action.action);
  }
  CHECK(mates > 0);
}

TEST_CASE("a promotion must be to the right piece") {
  const Puzzle puzzle = puzzle_of("8/2q1P1k1/8/7p/8/8/8/7K b - - 0 30", "h5h4 e7e8n g7f8 e8c7");
  CHECK(judged(puzzle, "e7e8n") == "g7f8");
  CHECK(judged(puzzle, "e8=N+") == "g7f8");
  CHECK(judged(puzzle, "e7e8q") == "wrong");
  CHECK(judged(puzzle, "e7e8") == "refused");
}

TEST_CASE("castling is one move however the puzzle or the solver writes it") {
  const std::string position = "3k4/7p/8/8/8/8/1r6/R3K3 b Q - 0 30";
  for (const std::string stored : {"e1c1", "e1a1", "O-O-O"}) {
    const Puzzle puzzle = puzzle_of(position, "h7h6 " + stored + " d8e7 c1b2");
    for (const char* tried : {"e1c1", "e1a1", "O-O-O"}) CHECK(judged(puzzle, tried) == "d8e7");
    CHECK(judged(puzzle, "a1d1") == "wrong");
  }
}

TEST_CASE("an id follows from the position and the first move alone") {
  const std::string id = id_of(puzzle_of(back_rank, "b7b6 a1a8"));
  CHECK(id.size() == 12);
  CHECK(id == id_of(puzzle_of(back_rank, "b6 Re8#", "chess/1")));
  CHECK(id != id_of(puzzle_of(back_rank, "b7b5 a1a8")));
}

}  // namespace
}  // namespace sixfold::puzzle::test
