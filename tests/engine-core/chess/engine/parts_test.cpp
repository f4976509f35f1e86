#include <algorithm>
#include <bit>
#include <utility>

#include "engine-core/chess/engine/move_picker.hpp"
#include "engine-core/chess/engine/see.hpp"
#include "engine-core/chess/engine/skill.hpp"
#include "engine-core/chess/engine/time_manager.hpp"
#include "engine-core/chess/engine/transposition_table.hpp"
#include "engine-core/chess/engine/win_rate.hpp"
#include "tests/engine-core/chess/engine/searches.hpp"

using namespace sixfold;
using namespace sixfold::chess;

namespace {

void check_exchange(std::string_view fen, std::string_view text, int value) {
  const Position position = position_of(fen);
  const Move move = parse_move(position, text).value();
  INFO(fen, " ", text);
  CHECK(see_at_least(position, move, value));
  CHECK_FALSE(see_at_least(position, move, value + 1));
}

enum class Wanted { noisy, all };

std::vector<std::string> picked(const Position& position, Wanted kinds, MovePicker::Hints hints) {
  static const auto histories = std::make_unique<Histories>();
  const Threats threats = Threats::against(position);
  std::array<ContinuationHistory*, 4> continuations;
  continuations.fill(histories->no_continuation());
  const QuietHistory quiets = histories->quiets(position, threats.all, continuations);
  if (kinds == Wanted::all) {
    hints.quiets = &quiets;
    hints.threats = &threats;
  }
  MovePicker picker(position, *histories, hints);
  std::vector<std::string> moves;
  while (const Candidate* move = picker.next()) {
    moves.push_back(to_uci(move->move, position.variant()));
  }
  return moves;
}

}  // namespace

TEST_CASE("SEE values an exchange as both sides would play it") {
  check_exchange("4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5", 100);
  check_exchange("4k3/8/4p3/3p4/8/8/8/3RK3 w", "Rxd5", -400);
  check_exchange("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100);
  check_exchange("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5", -400);
  check_exchange("3qk3/8/8/3p4/8/2N5/8/3RK3 w", "Nxd5", 100);
  check_exchange("8/8/4k3/3p4/8/8/8/3RK3 w", "Rxd5", -400);
  check_exchange("8/8/4k3/3p4/8/8/6B1/3RK3 w", "Rxd5", 100);
  check_exchange("4k3/8/4p3/8/8/8/8/3RK3 w", "Rd5", -500);
  check_exchange("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", 100);
  check_exchange("r3k3/2P5/8/8/8/8/8/4K3 w", "c8=Q", -100);
}

TEST_CASE("the picker gives the hash move, good captures, the killer, the rest and bad captures") {
  const Position position = position_of("4k3/p7/1p6/2q1r3/1P1P4/8/8/1R4K1 w");
  const auto move = [&](std::string_view text) { return parse_move(position, text).value(); };
  const auto moves =
      picked(position, Wanted::all, {.hash_move = move("Kh1"), .killer = move("Ra1")});
  CHECK(moves.at(0) == "g1h1");
  CHECK(moves.at(1).ends_with("c5"));
  CHECK(moves.at(2).ends_with("c5"));
  CHECK(moves.at(3) == "b1a1");

  const Position guarded = position_of("4k3/8/4p3/3p4/8/8/8/3QK3 w");
  CHECK(picked(guarded, Wanted::all, {}).back() == "d1d5");
  CHECK(picked(guarded, Wanted::noisy, {}).empty());
}

TEST_CASE("the picker gives every legal move once, whatever hash move it is told") {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const History game = random_game(seed);
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
      const Position& position = game.positions()[ply];
      std::vector<std::string> legal;
      for (const Move move : legal_moves(position))
        legal.push_back(to_uci(move, position.variant()));
      const MovePicker::Hints hints{.hash_move = game.moves()[ply - ply % 2],
                                    .ordered = ply % 7 != 0};
      auto moves = picked(position, Wanted::all, hints);
      std::ranges::sort(legal);
      std::ranges::sort(moves);
      REQUIRE(moves == legal);
    }
  }
}

TEST_CASE("of all the moves that a table could hold, just the legal ones are taken") {
  for (unsigned seed = 0; seed < 4; ++seed) {
    const History game = random_game(seed);
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
      const Position& position = game.positions()[ply];
      const MoveList legal = legal_moves(position);
      // Other kinds of move than the normal one are slow to check, so only some positions get them.
      std::size_t taken = 0;
      for (unsigned bits = 0; bits < (ply % 60 == 0 ? 1U << 16 : 1U << 12); ++bits) {
        const auto move = std::bit_cast<Move>(static_cast<std::uint16_t>(bits));
        if (!candidate_for(position, move)) continue;
        REQUIRE(std::ranges::contains(legal, move));
        ++taken;
      }
      for (const Move move : legal) REQUIRE(candidate_for(position, move));
      if (ply % 60 == 0) CHECK(taken == legal.size());
    }
  }
}

TEST_CASE("the transposition table keeps a deeper entry, and counts a mate from the position") {
  constexpr std::uint64_t hash = 0x1234'5678'9ABC'DEF0;
  TranspositionTable table(1);
  CHECK(table.probe(hash, 0).bound == Bound::none);
  table.store(
      hash, 6,
      TtEntry{.move = {1, 18}, .score = mate_score - 9, .depth = 12, .bound = Bound::lower});
  table.store(hash, 6, TtEntry{.score = 5, .depth = 2, .bound = Bound::upper});
  CHECK(table.probe(hash, 2).score == mate_score - 5);
  CHECK(table.probe(hash + 1, 2).bound == Bound::none);

  table.start_search();
  table.store(hash, 6, TtEntry{.score = 5, .depth = 2, .bound = Bound::upper});
  CHECK(table.probe(hash, 2).score == 5);
  CHECK(table.probe(hash, 2).move == Move(1, 18));
}

TEST_CASE("an engine that always takes the most time it may never loses on time") {
  constexpr int overhead = 10;
  for (const int period : {0, 1, 40}) {
    for (const int increment : {20, 50, 30'000}) {
      SearchClock clock{.left_ms = 1000, .increment_ms = increment, .moves_to_go = period};
      for (int move = 0; move < 300; ++move) {
        clock.left_ms -= TimeBudget::of(clock, overhead).hard_ms + overhead;
        REQUIRE(clock.left_ms > 0);
        clock.left_ms += increment;
        if (period > 0 && --clock.moves_to_go == 0) {
          clock.left_ms += 1000;
          clock.moves_to_go = period;
        }
      }
    }
  }
}

TEST_CASE(
    "lag is set aside where no increment pays for it, and leaves time to think where one does") {
  SearchClock clock{.left_ms = 60'000};
  for (int move = 0; move < 110; ++move) clock.left_ms -= TimeBudget::of(clock, 100).soft_ms + 100;
  CHECK(clock.left_ms > 0);
  CHECK(TimeBudget::of({.left_ms = 4000, .increment_ms = 2000}, 1000).soft_ms > 1000);
}

TEST_CASE("an unstable best move buys time, within the hard limit") {
  const TimeBudget budget = TimeBudget::of({.left_ms = 60'000, .increment_ms = 600}, 10);
  CHECK(budget.scaled_soft_ms({.stable_depths = 9, .effort_percent = 95}) < budget.soft_ms);
  const auto unstable = budget.scaled_soft_ms({.effort_percent = 20, .score_drop = 80});
  CHECK(unstable > 2 * budget.soft_ms);
  CHECK(unstable <= budget.hard_ms);
}

TEST_CASE("the chances add up, are the rival's turned round, and rise with the score") {
  for (const std::string_view fen : {start_fen, std::string_view("4k3/p7/8/8/8/8/P7/4K3 w")}) {
    const Position position = position_of(fen);
    int before = 0;
    for (int score = -mate_score; score <= mate_score; score += 10) {
      const auto [win, draw, loss] = win_rate(position, score);
      REQUIRE(draw >= 0);
      REQUIRE(win + draw + loss == 1000);
      REQUIRE(win_rate(position, -score) == WinRate{loss, draw, win});
      REQUIRE(win >= std::exchange(before, win));
    }
    CHECK(win_rate(position, 0).draw > 600);
    CHECK(win_rate(position, 300).win > 950);
  }
}

TEST_CASE("a higher Elo never looks less far, nor errs more") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto mean = [seed](int elo, int Skill::* part) {
      int sum = 0;
      for (std::uint64_t move = 0; move < 50; ++move)
        sum += Skill::at_elo(elo, 50 * seed + move).*part;
      return sum;
    };
    for (int elo = StrengthLimit::min_elo; elo < StrengthLimit::max_elo; elo += 200) {
      CHECK(mean(elo + 200, &Skill::depth) >= mean(elo, &Skill::depth));
      CHECK(mean(elo + 200, &Skill::blindness) <= mean(elo, &Skill::blindness));
      CHECK_FALSE(Skill::at_elo(elo + 200, seed).is_full());
    }
    CHECK(mean(StrengthLimit::max_elo, &Skill::depth) >
          5 * mean(StrengthLimit::min_elo, &Skill::depth));
  }
}
