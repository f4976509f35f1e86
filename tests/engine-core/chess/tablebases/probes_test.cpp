#include <atomic>
#include <latch>
#include <set>
#include <thread>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/notation.hpp"
#include "tests/engine-core/chess/tablebases/tables.hpp"

namespace sixfold::chess {
namespace {

const Tablebases& all_tables() {
  static const Tablebases tables({test::data_path("syzygy")});
  return tables;
}

struct Known {
  Position position;
  Wdl wdl;
  int dtz;
};

std::vector<Known> known_positions() {
  const std::string text = test::read_file(test::data_path("syzygy/endgame.epd"));
  std::vector<Known> known;
  for (const std::string_view line : split(trim(text), '\n')) {
    const auto value = [line](std::string_view key) {
      const std::string_view rest = line.substr(line.find(key) + key.size());
      return parse_int(rest.substr(0, rest.find(';'))).value();
    };
    known.push_back({position_of(line.substr(0, line.find("wdl_table"))),
                     static_cast<Wdl>(value(" wdl ")), value(" dtz ")});
  }
  return known;
}

Position with_clock(const Position& position, int halfmove_clock) {
  Setup setup = position.setup();
  setup.halfmove_clock = halfmove_clock;
  setup.move_number = 100;
  return Position::from(setup).value();
}

/// Such as "win: Kb6 Qb7#".
std::string verdict(const History& game) {
  const auto root = all_tables().best_moves(game);
  if (!root) return "none";
  std::set<std::string> moves;
  for (const Move move : root->moves) moves.insert(to_san(game.current(), move));
  std::string text = std::string(name(root->wdl)) + ":";
  for (const std::string& move : moves) text += " " + move;
  return text;
}

std::string verdict(std::string_view fen) { return verdict(History(position_of(fen))); }

/// The winner picks at random among its moves. The loser picks among its best, or among all.
void check_is_won(const Position& start, std::mt19937& random, bool best_defence) {
  INFO(to_fen(start));
  History game(start);
  std::set<std::uint64_t> seen;
  while (!game.ending()) {
    REQUIRE(game.current().halfmove_clock() < fifty_move_plies);
    REQUIRE(seen.insert(game.current().hash()).second);
    const auto root = all_tables().best_moves(game).value();
    const bool winner = game.current().turn() == start.turn();
    REQUIRE(root.wdl == (winner ? Wdl::win : Wdl::loss));
    const MoveList all = legal_moves(game.current());
    game.play(winner || best_defence ? root.moves[random() % root.moves.size()]
                                     : all[random() % all.size()]);
  }
  CHECK(game.ending() == Ending::checkmate);
  CHECK(game.current().turn() != start.turn());
}

TEST_CASE("all 200 published endings have their WDL and DTZ" * doctest::skip(cannot_probe())) {
  const auto known = known_positions();
  REQUIRE(known.size() == 200);
  CHECK(all_tables().max_pieces() == 4);
  for (const auto& [position, wdl, dtz] : known) {
    INFO(to_fen(position));
    CHECK(all_tables().probe_wdl(position) == wdl);
    CHECK(all_tables().probe_dtz(position) == dtz);
    if (const auto root = all_tables().best_moves(History(position))) CHECK(root->wdl == wdl);
  }
}

TEST_CASE("castling rights, a running clock and a fifth piece prevent a probe" *
          doctest::skip(cannot_probe())) {
  CHECK(all_tables().probe_wdl(position_of("4k3/8/8/8/8/8/8/4K2R w - - 0 9")) == Wdl::win);
  CHECK_FALSE(all_tables().probe_wdl(position_of("4k3/8/8/8/8/8/8/4K2R w - - 1 9")));
  CHECK_FALSE(all_tables().probe_wdl(position_of("4k3/8/8/8/8/8/8/4K2R w K - 0 9")));
  CHECK(verdict("4k3/8/8/8/8/8/8/4K2R w K - 0 9") == "none");
  CHECK(verdict("4k3/8/8/8/8/8/PP6/4K2R w - - 0 9") == "none");
}

TEST_CASE("probes know en passant, underpromotion, mate and stalemate" *
          doctest::skip(cannot_probe())) {
  CHECK(verdict("7k/8/8/pP6/8/8/8/K7 w - a6").contains("bxa6"));
  CHECK(all_tables().probe_wdl(position_of("8/8/8/pP6/8/8/7k/K7 w - a6")) == Wdl::win);
  CHECK(all_tables().probe_wdl(position_of("8/8/3k4/pP6/8/8/8/7K w - -")) != Wdl::win);
  CHECK(verdict("8/k1P5/2K5/8/8/8/8/8 w") == "win: c8=R");
  CHECK(all_tables().probe_dtz(position_of("k7/1Q6/1K6/8/8/8/8/8 b")) == -1);
  CHECK(all_tables().probe_dtz(position_of("k7/2Q5/1K6/8/8/8/8/8 b")) == 0);
  CHECK(verdict("k7/1Q6/1K6/8/8/8/8/8 b") == "none");
  CHECK(verdict("k7/7P/1K6/8/8/8/8/8 w") == "win: h8=Q# h8=R#");
  CHECK(verdict("8/8/8/8/8/8/1q6/K6k w") == "draw: Kxb2");
}

TEST_CASE("any choice among the best moves wins a won ending, and never repeats" *
          doctest::skip(cannot_probe())) {
  std::mt19937 random(1);
  int played = 0;
  for (const auto& [position, wdl, dtz] : known_positions()) {
    if (wdl != Wdl::win) continue;
    check_is_won(position, random, false);
    check_is_won(with_clock(position, fifty_move_plies - 1 - dtz), random, true);
    ++played;
  }
  CHECK(played > 50);
  check_is_won(position_of("8/8/8/4k3/8/8/8/KBN5 w"), random, true);
}

TEST_CASE("the halfmove clock turns a slow win into a draw" * doctest::skip(cannot_probe())) {
  const std::string mate_in_two = "k7/8/2K5/8/8/8/8/7R w - - ";
  CHECK(verdict(mate_in_two + "97 99").starts_with("win:"));
  CHECK(verdict(mate_in_two + "98 99").starts_with("cursed-win:"));
  CHECK(verdict("k7/8/1K6/8/8/8/8/7R w - - 120 99") == "win: Rh8#");

  const Position lost = position_of("8/8/8/4k3/8/8/8/KR6 b");
  const int plies = -all_tables().probe_dtz(lost).value();
  const auto saved = all_tables().best_moves(History(with_clock(lost, 101 - plies))).value();
  CHECK(saved.wdl == Wdl::blessed_loss);
  CHECK(saved.moves.size() < legal_moves(lost).size());
  CHECK(all_tables().best_moves(History(with_clock(lost, 100 - plies)))->wdl == Wdl::loss);
  CHECK(all_tables().best_moves(History(lost))->moves.size() == legal_moves(lost).size());
}

TEST_CASE("the winner avoids a third repetition, and the loser takes it" *
          doctest::skip(cannot_probe())) {
  History game(position_of("k7/8/1K6/8/8/8/8/1R6 b"));
  const auto play = [&game](std::string_view moves) {
    for (const auto move : words(moves)) game.play(parse_move(game.current(), move).value());
  };
  play("Kb8 Rb2 Ka8 Rb1 Kb8 Rb2 Ka8 Rb1");
  CHECK(verdict(game) == "draw: Kb8");

  game = History(position_of("k7/2K5/8/8/8/8/8/7R b"));
  play("Ka7 Kc6 Ka8");
  REQUIRE(verdict(game).contains("Kb6"));
  play("Kc7 Ka7 Kc6 Ka8");
  CHECK(verdict(game) == "win: Kb6");
  game = History(position_of("k7/8/1K6/8/8/8/8/7R b"));
  play("Kb8 Kc6 Ka8 Kb6 Kb8 Kc6 Ka8");
  CHECK(verdict(game) == "win: Kc7");
}

TEST_CASE("without DTZ files only WDL is probed" * doctest::skip(cannot_probe())) {
  const TableFolder folder{"KRvK"};
  std::filesystem::remove(folder.file("KRvK.rtbz"));
  const Tablebases tables({folder.path()});
  const Position position = position_of("8/8/8/7k/8/8/8/KR6 w");
  CHECK(tables.probe_wdl(position) == Wdl::win);
  CHECK_FALSE(tables.best_moves(History(position)));
}

TEST_CASE("threads probe one set of tables while others are opened" *
          doctest::skip(cannot_probe())) {
  // New paths, so that the threads are the first to use each table.
  const test::TemporaryFolder links;
  for (const auto& file : std::filesystem::directory_iterator(test::data_path("syzygy"))) {
    std::filesystem::create_symlink(absolute(file.path()), links.path() / file.path().filename());
  }
  const Tablebases tables({links.path()});
  const auto known = known_positions();
  constexpr int thread_count = 4;
  std::atomic<int> right = 0;
  std::latch start(thread_count + 1);
  std::vector<std::jthread> threads;
  threads.reserve(thread_count);
  for (int i = 0; i < thread_count; ++i) {
    threads.emplace_back([&] {
      start.arrive_and_wait();
      for (const auto& [position, wdl, dtz] : known) {
        if (tables.probe_wdl(position) == wdl && tables.probe_dtz(position) == dtz) ++right;
      }
    });
  }
  const TableFolder rook_only{"KRvK"};
  start.arrive_and_wait();
  const Tablebases other({rook_only.path()});
  threads.clear();
  CHECK(right == thread_count * 200);

  const Position with_queen = position_of("8/8/8/7k/8/8/8/KQ6 w");
  CHECK(other.probe_wdl(position_of("8/8/8/7k/8/8/8/KR6 w")) == Wdl::win);
  CHECK_FALSE(other.probe_wdl(with_queen));
  CHECK(tables.probe_wdl(with_queen) == Wdl::win);
}

}  // namespace
}  // namespace sixfold::chess
