#include "engine-core/chess/engine/network_evaluation.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine-core/chess/engine/endgame.hpp"
#include "engine-core/chess/engine/see.hpp"

namespace sixfold::chess {
namespace {

/// Up to this lead in material the network needs no help.
constexpr int fully_valued_lead = 400;

/// What it leaves out of the rest.
constexpr int missing_percent = 70;

/// Where the network sees little advantage, there is compensation or a fortress. So nothing is
/// added up to the first of these scores, and all only from the second.
constexpr int doubted_score = 100;
constexpr int confirmed_score = 250;

int material_lead(const Board& board, Color color) {
  int lead = 0;
  for (const PieceType type : {pawn, knight, bishop, rook, queen}) {
    lead += piece_values[type] *
            (count(board.pieces(color, type)) - count(board.pieces(opponent(color), type)));
  }
  return lead;
}

int missing_material(const Position& position, int raw_score) {
  const int trust = std::min(std::abs(raw_score), confirmed_score) - doubted_score;
  if (trust <= 0) return 0;
  const Color leader = raw_score > 0 ? position.turn() : opponent(position.turn());
  const int excess = std::max(material_lead(position.board(), leader) - fully_valued_lead, 0);
  const int missing = excess * missing_percent * trust / (100 * (confirmed_score - doubted_score));
  return raw_score > 0 ? missing : -missing;
}

}  // namespace

int network_evaluation(const Position& position, int raw_score) {
  return scale_for_endgame(position, raw_score + missing_material(position, raw_score));
}

}  // namespace sixfold::chess
