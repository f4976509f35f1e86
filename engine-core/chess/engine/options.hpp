#pragma once

#include <memory>

namespace sixfold::eval {
struct ChessNetwork;
}

namespace sixfold::chess {

class Book;
class Tablebases;

enum class Evaluation { classical, network };

/// Parts of the engine that can be turned off, to see what they are worth.
struct Switches {
  bool quiescence = true;
  bool table = true;
  bool ordering = true;
  bool piece_squares = true;  ///< In the classical evaluation.
  bool king_safety = true;    ///< In the classical evaluation.

  bool operator==(const Switches&) const = default;
};

/// Early in a game the engine picks, by the search's seed, among the moves that are nearly best.
struct Variety {
  static constexpr int max_margin = 200;
  static constexpr int max_plies = 100;

  int margin = 0;  ///< How much worse a move may be, in hundredths of a pawn; 0 for no variety.
  int plies = 12;  ///< For how long, counted from the first move of the game.
};

/// `UCI_LimitStrength` and `UCI_Elo`, on the scale of Stockfish 19's options of those names.
struct StrengthLimit {
  static constexpr int min_elo = 900;
  static constexpr int max_elo = 3190;

  bool on = false;
  int elo = 1500;
};

struct EngineOptions {
  static constexpr int max_threads = 256;
  static constexpr int max_hash_mb = 65'536;

  int threads = 1;  ///< A WebAssembly build always uses one.
  int hash_mb = 16;
  int move_overhead_ms = 10;  ///< Kept back from the clock for each move's way to the board.
  Evaluation evaluation = Evaluation::network;
  std::shared_ptr<const eval::ChessNetwork> network;  ///< Null for the built-in one.
  Switches switches;
  Variety variety;
  StrengthLimit strength;  ///< If it is on, it takes the place of a search's level.
  /// While the book has a move, that move is played without a search.
  std::shared_ptr<const Book> book;
  std::shared_ptr<const Tablebases> tablebases;
};

}  // namespace sixfold::chess
