#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/notation.hpp"
#include "engine-core/rubik/turns.hpp"

namespace sixfold::rubik {
namespace {

std::string with_amount(const std::string& name, int quarters, const char* half = "2") {
  return name + ((quarters & 3) == 1 ? "" : (quarters & 3) == 2 ? half : "'");
}

std::string outer_block(Face face, int layers, int quarters) {
  const std::string prefix = layers > 2 ? std::to_string(layers) : "";
  return with_amount(prefix + letter(face) + (layers > 1 ? "w" : ""), quarters);
}

/// Of one of `standard_turns`.
std::string turn_text(int size, Move move) {
  const int axis = std::to_underlying(move.axis);
  const Face far = move.axis == Axis::x ? Face::r : move.axis == Axis::y ? Face::u : Face::f;
  const auto seen_from = [&](Face face) { return face_move(size, face, move.quarters).quarters; };

  const int layers = move.last - move.first + 1;
  if (layers == size) return with_amount({"zyx"[axis]}, seen_from(far));
  if (size == 3 && move.first == 1 && move.last == 1) {
    return with_amount({"SEM"[axis]}, seen_from(far == Face::f ? far : opposite(far)));
  }

  // The move is named from the nearer face, which has `above` layers before the first that turns.
  const int above_far = size - 1 - move.last;
  const Face face = above_far <= move.first ? far : opposite(far);
  const int above = face == far ? above_far : move.first;
  const int quarters = seen_from(face);
  if (above == 0) return outer_block(face, layers, quarters);
  return with_amount(std::to_string(above + 1) + letter(face), quarters);
}

std::string standard_text(int size, Move move) {
  const Moves turns = standard_turns(size, std::span(&move, 1));
  return turn_text(size, turns[0]) + (turns.size() > 1 ? ' ' + turn_text(size, turns[1]) : "");
}

std::string coordinate_text(Move move) {
  std::string text;
  for (int layer = move.first; layer <= move.last; ++layer) {
    if (layer != move.first) text += ' ';
    text += "ZYX"[std::to_underlying(move.axis)];
    text += with_amount(std::to_string(layer + 1), move.quarters, "x2");
  }
  return text;
}

}  // namespace

std::string move_text(int size, Move move, Notation notation) {
  return notation == Notation::standard ? standard_text(size, move) : coordinate_text(move);
}

std::string moves_text(int size, std::span<const Move> moves, Notation notation) {
  std::string text;
  for (const Move move : moves) {
    if (!text.empty()) text += ' ';
    text += move_text(size, move, notation);
  }
  return text;
}

}  // namespace sixfold::rubik
