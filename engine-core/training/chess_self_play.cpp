#include "engine-core/training/chess_self_play.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine-core/base/random.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/chess960.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/notation.hpp"

namespace sixfold::training {
namespace {

using chess::Position;

constexpr int percent_shuffled_starts = 12;
constexpr int most_random_opening_plies = 7;
constexpr int opening_moves = 8;
constexpr int opening_margin = 60;  ///< How much worse than the best line the one played may be.
constexpr int later_margin = 20;
/// A search meets mostly bad moves, so the games need some.
constexpr int percent_random_moves = 4;

/// There is little to learn from a game that shuffles or is decided. The one is cut short. In the
/// other the leader loses a piece, which also leads to endings and to unequal material.
constexpr int most_idle_plies = 20;
constexpr int decided_score = 350;
constexpr int queen_lead = 600;
constexpr int percent_handicaps = 25;
constexpr int largest_label = 2500;

Position after_random_move(const Position& position, Random& random) {
  const chess::MoveList moves = legal_moves(position);
  return moves.empty() ? position : position.after(moves[random.below(moves.size())]);
}

Position opening(Random& random) {
  Position position = *chess::parse_fen(chess::start_fen);
  if (random.percent(percent_shuffled_starts)) {
    // Without castling, so that a teacher need not know Chess960.
    const std::string fen = chess::chess960_start(random.below(chess::chess960_start_count));
    position = *chess::parse_fen(fen.substr(0, fen.find(' ')));
  }
  for (int plies = random.below(most_random_opening_plies + 1); plies > 0; --plies) {
    position = after_random_move(position, random);
  }
  return position;
}

/// Engines shrink their scores as the fifty-move rule nears, and the network cannot see that.
Position with_fresh_clock(const Position& position) {
  chess::Setup setup = position.setup();
  setup.halfmove_clock = 0;
  return Position::from(setup).value_or(position);
}

/// Takes away a piece of the leader's, unless it is likely to be worth much more than the lead.
Position with_handicap(const Position& position, chess::Color leader, int lead, Random& random) {
  chess::Setup setup = position.setup();
  chess::Bitboard pieces = setup.board.sides[leader] & ~setup.board.kings;
  if (lead < queen_lead) pieces &= ~setup.board.pieces(chess::queen);
  if (pieces == 0) return position;
  for (int skipped = random.below(chess::count(pieces)); skipped > 0; --skipped)
    pieces &= pieces - 1;
  const chess::Square square = chess::first(pieces);
  setup.board.toggle(*setup.board.piece_at(square), chess::bit(square));
  return Position::from(setup).value_or(position);
}

Position end_of(Position position, const SearchLine& line) {
  for (const std::string& action : line.actions) {
    position = position.after(*chess::parse_move(position, action));
  }
  return position;
}

bool goes_on(const Position& position) { return !chess::History(position).ending(); }

}  // namespace

Result<std::vector<ChessSample>> play_game(const Teacher& teacher, std::uint64_t seed) {
  Random random(seed);
  std::vector<ChessSample> samples;
  Position position = opening(random);
  while (goes_on(position) && position.halfmove_clock() < most_idle_plies) {
    TRY_ASSIGN(const auto found, teacher(chess::History(with_fresh_clock(position))));

    const int best = found.lines.front().score;
    const int margin = position.move_number() <= opening_moves ? opening_margin : later_margin;
    std::vector<Position> continuations;
    for (const SearchLine& line : found.lines) {
      const Position end = end_of(position, line);
      if (line.score >= best - margin) continuations.push_back(end);
      if (std::abs(line.score) > largest_label || end.in_check() || !goes_on(end)) continue;
      samples.push_back(pack(end, end.turn() == position.turn() ? line.score : -line.score));
    }
    const chess::Color leader = best > 0 ? position.turn() : opponent(position.turn());
    position = continuations[random.below(continuations.size())];
    if (std::abs(best) > decided_score && random.percent(percent_handicaps)) {
      position = with_handicap(position, leader, std::abs(best), random);
    }
    if (random.percent(percent_random_moves)) position = after_random_move(position, random);
  }
  return samples;
}

}  // namespace sixfold::training
