#include <algorithm>
#include <set>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/game/chess_game.hpp"
#include "engine-core/game/chess_pgn.hpp"
#include "tests/engine-core/chess/positions.hpp"

using namespace sixfold;
using namespace sixfold::game;
using chess::refusal;

namespace {

std::unique_ptr<Game> played(std::string_view fen, std::string_view actions = "",
                             const std::string& key = "chess") {
  auto game = start_chess({.rules = {.key = key}, .position = std::string(fen)});
  REQUIRE(refusal(game) == "accepted");
  for (const auto action : words(actions)) REQUIRE(refusal((*game)->play(action)) == "accepted");
  return std::move(*game);
}

/// Such as "checkmate 2 1", or "on" while the game goes on.
std::string result(std::string_view fen, std::string_view actions = "") {
  const auto outcome = played(fen, actions)->outcome();
  if (!outcome) return "on";
  return std::string(name(outcome->reason)) + " " + std::to_string(outcome->places.at(0)) + " " +
         std::to_string(outcome->places.at(1));
}

std::string state(const Game& game) {
  return game.position() + " " + std::to_string(game.hash()) + " " +
         std::to_string(game.steps().size()) + " " + std::to_string(game.legal_actions().size()) +
         (game.outcome() ? " over" : "") + (game.claim() ? " claim" : "");
}

std::string arrows(const Game& game, std::string_view action) {
  const auto actions = game.legal_actions();
  const auto found = std::ranges::find(actions, action, &ActionView::action);
  REQUIRE(found != actions.end());
  std::string text;
  for (const Arrow arrow : found->arrows) {
    text += chess::square_name(arrow.from) + chess::square_name(arrow.to) + " ";
  }
  return text;
}

std::string shuffle(int times) { return times == 0 ? "" : "Nf3 Nf6 Ng1 Ng8 " + shuffle(times - 1); }

}  // namespace

TEST_CASE("mate and stalemate end a chess game, and nothing can be played after") {
  CHECK(result("", "f3 e5 g4 Qh4") == "checkmate 2 1");
  CHECK(result("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7") == "stalemate 1 1");
  const auto game = played("", "f3 e5 g4 Qh4");
  CHECK(game->steps().back() == Step{2, "d8h4", "Qh4#"});
  CHECK(game->view().checks == std::vector{4});
  CHECK_FALSE(game->in_play(1));
  CHECK(game->play("a3").error().code == ErrorCode::game_over);
  CHECK(game->play("resign:2").error().code == ErrorCode::game_over);
}

TEST_CASE("material is insufficient only when no series of moves can mate") {
  for (const auto* fen : {"8/8/8/8/1K6/8/2k5/8", "8/8/1N6/8/1K6/8/2k5/8", "8/8/1B6/2B5/1K6/8/2k5/8",
                          "8/8/1B6/8/1K6/8/2k2b2/8"}) {
    CHECK(result(fen) == "insufficient-material 1 1");
    CHECK(played(fen)->legal_actions().empty());
  }
  for (const auto* fen :
       {"8/8/1B6/8/1KB5/8/2k5/8", "8/8/3bk3/8/8/3NK3/8/8", "8/8/1NN5/8/1K6/8/2k5/8",
        "8/8/1B6/8/1K6/8/2k3b1/8", "8/8/1P6/8/1K6/8/2k5/8"}) {
    CHECK(result(fen) == "on");
  }
}

TEST_CASE("the third repetition may be claimed, and the fifth ends the game") {
  CHECK_FALSE(played("", shuffle(1) + "Nf3 Nf6 Ng1")->claim());
  CHECK(played("", shuffle(2))->claim() == EndReason::threefold);
  CHECK(result("", shuffle(2) + "claim") == "threefold 1 1");
  CHECK(result("", shuffle(3) + "Nf3 Nf6 Ng1") == "on");
  CHECK(result("", shuffle(4)) == "fivefold 1 1");
  CHECK_FALSE(played("", shuffle(4))->claim());
  CHECK(refusal(played("", shuffle(1))->play("claim")).contains("no draw to claim"));
}

TEST_CASE("an en passant chance that a pin forbids does not make a position different") {
  const auto game = played("6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1");
  for (const auto action : words("h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6 Rg7")) {
    CHECK_FALSE(game->claim());
    REQUIRE(game->play(action));
  }
  CHECK(game->claim() == EndReason::threefold);
}

TEST_CASE("a legal en passant chance and a castling right do make a position different") {
  const std::string kings = "Kd1 Kd8 Ke1 Ke8 ";
  for (const auto* fen : {"4k3/8/8/3pP3/8/8/8/4K3 w - d6", "4k3/8/8/8/8/8/8/4K2R w K -"}) {
    CHECK_FALSE(played(fen, kings + kings)->claim());
    CHECK(played(fen, kings + kings + "Kd1")->claim() == EndReason::threefold);
  }
}

TEST_CASE("fifty moves may be claimed, seventy-five end the game, and mate outranks both") {
  const std::string board = "7k/8/6K1/8/8/8/P7/1R6 w - - ";
  CHECK_FALSE(played(board + "98 90", "Rc1")->claim());
  CHECK(result(board + "99 90", "Rc1 claim") == "fifty-move 1 1");
  CHECK_FALSE(played(board + "120 90", "a3")->claim());
  CHECK(result(board + "148 90", "Rc1") == "on");
  CHECK(result(board + "149 90", "Rc1") == "seventy-five-move 1 1");
  CHECK(result(board + "149 90", "Rb8") == "checkmate 1 2");
  CHECK_FALSE(played(board + "99 90", "Rb8")->claim());
}

TEST_CASE("a ruling ends a chess game at any moment, and can be taken back") {
  CHECK(result("", "resign:2") == "resignation 1 2");
  CHECK(result("", "e4 abandon:1") == "abandonment 2 1");
  CHECK(result("", "timeout:1") == "timeout 2 1");
  CHECK(result("", "stop") == "agreement 1 1");
  CHECK(refusal(played("")->play("resign:3")) == "chess has no side 3");

  const auto game = played("", "e4 resign:1");
  CHECK(game->steps().back() == Step{1, "resign:1", "resign:1", true});
  CHECK(game->step_view(1).kind == ActionKind::pass);
  CHECK(game->undo());
  CHECK(state(*game) == state(*played("", "e4")));
}

TEST_CASE("running out of time is a draw when the other side could never mate") {
  CHECK(result("k7/8/8/8/8/8/8/KQ6 w", "timeout:1") == "timeout 1 1");
  CHECK(result("kn6/8/8/8/8/8/8/KQ6 w", "timeout:1") == "timeout 1 1");
  CHECK(result("kb6/8/8/8/8/8/8/KR6 w", "timeout:1") == "timeout 1 1");
  CHECK(result("kn6/8/8/8/8/8/8/KR6 w", "timeout:1") == "timeout 2 1");
  CHECK(result("kb6/8/8/8/8/8/P7/K7 w", "timeout:1") == "timeout 2 1");
}

TEST_CASE("a flag or an absence is a draw when no legal moves let the other side mate") {
  const std::string_view forced = "8/8/8/8/8/5k2/8/6qK w - - 0 60";
  CHECK(result(forced, "timeout:1") == "timeout 1 1");
  CHECK(result(forced, "abandon:1") == "abandonment 1 1");
  CHECK(result(forced, "resign:1") == "resignation 2 1");
  CHECK(result("k7/8/8/8/8/8/8/KQ6 w", "abandon:1") == "abandonment 1 1");
  CHECK(result("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w", "timeout:2") == "timeout 1 1");
  CHECK(played(forced)->check("timeout:1")->action == "timeout:1:draw");
  CHECK(played("k7/8/8/8/8/8/8/KQ6 w")->check("timeout:1")->action == "timeout:1");
}

TEST_CASE("a flag is not a draw just because it is written as one") {
  CHECK(refusal(played("")->play("timeout:1:draw")) == "that is no draw, as Black may still mate");
  CHECK(refusal(played("")->play("abandon:2:draw")) == "that is no draw, as White may still mate");
  CHECK(result("8/8/8/8/8/5k2/8/6qK w - - 0 60", "timeout:1:draw") == "timeout 1 1");
}

TEST_CASE("a position whose castling needs Chess960 is played as Chess960") {
  const auto rules = [](std::string_view fen) { return played(fen)->setup().rules.key; };
  const auto game = played("1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w BGbg - 0 1", "O-O O-O-O");
  CHECK(game->setup().rules.id == "chess960/1");
  CHECK(game->position() == "2kr2r1/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 w - - 2 2");
  CHECK(rules("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq") == "chess960");
  CHECK(rules("4k3/8/8/8/8/8/8/1K5R w K") == "chess960");
  CHECK(rules("rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq") == "chess960");
  CHECK(rules("r3k2r/8/8/8/8/8/8/R3K2R w HAha") == "chess");
  // No game of either kind has these rights: they were left in the FEN after a move.
  CHECK(rules("r3k2r/8/8/8/8/8/8/R4RK1 w KQkq") == "chess");
  CHECK(rules("r3k2r/8/8/8/8/8/8/R3K1R1 w KQkq") == "chess");
  CHECK(rules("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQ1RK1 w KQkq") == "chess");
}

TEST_CASE("in random games a refused action changes nothing, and undo restores every state") {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const chess::History history = chess::random_game(seed);
    const auto game = played(to_fen(history.positions()[0]), "", "chess960");
    std::mt19937 random(seed);
    std::vector<std::string> states;
    for (const chess::Move move : history.moves()) {
      states.push_back(state(*game));
      const std::string guess =
          chess::square_name(random() % 64) + chess::square_name(random() % 64);
      if (game->play(guess)) REQUIRE(game->undo());
      REQUIRE(state(*game) == states.back());

      const std::string action = to_uci(move, chess::Variant::chess960);
      const auto checked = game->check(action);
      REQUIRE(game->play(action).value() == checked.value());
    }
    CHECK(game->outcome());
    for (; !states.empty(); states.pop_back()) {
      REQUIRE(game->undo());
      REQUIRE(state(*game) == states.back());
    }
    CHECK_FALSE(game->undo());
  }
}

TEST_CASE("a clone of a chess game keeps the history and goes its own way") {
  const auto game = played("", shuffle(1) + "Nf3 Nf6 Ng1");
  const auto copy = game->clone();
  REQUIRE(copy->play("Ng8"));
  CHECK(copy->claim() == EndReason::threefold);
  CHECK(game->steps().size() == 7);
}

TEST_CASE("a chess game's set-up starts the same game, and other sides or rounds are refused") {
  const game::Setup setup = played("4k3/8/8/8/8/8/8/RK5R w HA", "", "chess960")->setup();
  CHECK(setup.position == "4k3/8/8/8/8/8/8/RK5R w KQ - 0 1");
  CHECK(start_chess(setup).value()->position() == setup.position);
  CHECK(refusal(start_chess({setup.rules, "8/8/8/8/8/8/8/K7", "135", 20})) ==
        "Black has no king; chess is played by sides 12, not '135'; chess has no round limit");
}

TEST_CASE("castling is entered by dragging the king on to its rook, or beyond one step") {
  CHECK(arrows(*played(chess::kiwipete), "e1g1") == "e1g1 e1h1 ");
  const auto game = played("4k3/8/8/8/8/8/8/RK4R1 w KQ", "", "chess960");
  CHECK(arrows(*game, "b1a1") == "b1a1 ");
  CHECK(arrows(*game, "b1g1") == "b1g1 ");
}

TEST_CASE("the view of a chess game has its pieces, material, captures and promotions") {
  const auto game = played("r6k/1P6/8/8/8/8/8/1K6 w - - 0 30", "bxa8=N");
  CHECK(game->step_view(0).piece == 'N');
  CHECK(game->step_view(0).capture);
  const View view = game->view();
  CHECK(view.round == 30);
  CHECK(view.pieces.size() == 3);
  CHECK(view.sides.at(0).points == 3);
  CHECK(view.sides.at(1).name == "Black");
}

TEST_CASE("seeds draw every Chess960 start") {
  std::set<std::string> drawn;
  for (std::uint64_t seed = 0; seed < 20'000; ++seed) drawn.insert(draw_chess960_start(seed));
  CHECK(drawn.size() == 960);
}

TEST_CASE("a game's PGN has its start, its result, its clocks and the given tags") {
  const auto game = played("4k3/8/8/8/8/8/8/RK5R b KQ - 0 7", "Ke7 O-O timeout:2", "chess960");
  const std::vector<std::int64_t> clocks{59'500, 3'600'000};
  CHECK(write_pgn(*game, {{"White", "A \"B\"\n[C]"}, {"Result", "*"}}, clocks) == R"([Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" [C]"]
[Black "?"]
[Result "1-0"]
[Variant "Chess960"]
[SetUp "1"]
[FEN "4k3/8/8/8/8/8/8/RK5R b KQ - 0 7"]
[Termination "time forfeit"]

7... Ke7 {[%clk 0:00:59.5]} 8. O-O {[%clk 1:00:00]} 1-0

)");
}
