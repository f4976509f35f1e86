// The Rubik cube's geometry, moves and faults, as JavaScript sees them.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/geometry.hpp"
#include "engine-core/rubik/history.hpp"
#include "engine-core/rubik/replay.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "engine-core/rubik/validation.hpp"
#include "wasm-client/rubik_values.hpp"

namespace sixfold::wasm {

using namespace rubik;

template <>
struct Plain<Fault> {
  static val out(const Fault& fault) {
    val object = val::object();
    object.set("kind", std::string(name(fault.kind)));
    object.set("message", fault.message);
    object.set("stickers", val::array(fault.stickers.begin(), fault.stickers.end()));
    return object;
  }
};

namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Faces)
EMSCRIPTEN_DECLARE_VAL_TYPE(Bytes)

/// The value of a sticker that has not been painted yet.
constexpr int blank = 6;

using Vector = std::array<int, 3>;

/// From the core of a 3x3 to the cubie with this sticker.
Vector offset(Face face, int row, int column) {
  const Place place = place_of(3, sticker_at(3, face, row, column));
  return {place.x - 1, place.y - 1, place.z - 1};
}

/// The other face of the edge piece that has this sticker of a 3x3.
int neighbour(Face face, int row, int column) {
  const Place place = place_of(3, sticker_at(3, face, row, column));
  for (int other = 0; other < blank; ++other) {
    const Place beside{place.x, place.y, place.z, static_cast<Face>(other)};
    if (beside.face != face && place_of(3, sticker_at(3, beside)) == beside) return other;
  }
  std::unreachable();
}

Faces faces() {
  val list = val::array();
  for (int number = 0; number < blank; ++number) {
    const auto face = static_cast<Face>(number);
    const Vector normal = offset(face, 1, 1);
    const std::array around{neighbour(face, 0, 1), neighbour(face, 1, 2), neighbour(face, 2, 1),
                            neighbour(face, 1, 0)};
    val object = val::object();
    object.set("letter", std::string(1, letter(face)));
    object.set("colour", std::string(colour_name(face)));
    object.set("normal", val::array(normal.begin(), normal.end()));
    object.set("around", val::array(around.begin(), around.end()));
    list.call<void>("push", object);
  }
  return Faces(list);
}

/// x, y, z and face of each sticker.
Bytes places(int size) {
  std::vector<std::uint8_t> numbers;
  for (int sticker = 0; sticker < 6 * size * size; ++sticker) {
    const auto [x, y, z, face] = place_of(size, sticker);
    for (const int number : {x, y, z, static_cast<int>(face)}) numbers.push_back(number);
  }
  return Bytes(typed_array<std::uint8_t, std::uint8_t>(numbers));
}

/// A move as a scene turns it: about x (0), y (1) or z (2), by the right-hand rule.
struct Sweep {
  int axis;
  int first;
  int last;
  int quarters;
};

constexpr int handedness(Axis axis) { return axis == Axis::y ? -1 : 1; }

/// A half turn goes clockwise, as seen from the nearer face.
Sweep sweep_of(int size, std::uint32_t packed) {
  const auto move = std::bit_cast<Move>(packed);
  const int half = move.first + move.last < size - 1 ? 2 : -2;
  const int quarters = move.quarters == 2 ? half : (2 - move.quarters) * handedness(move.axis);
  return {2 - std::to_underlying(move.axis), move.first, move.last, quarters};
}

Moves swept(Sweep sweep) {
  const auto axis = static_cast<Axis>(2 - sweep.axis);
  if (sweep.quarters % 4 == 0) return {};
  return {block_move(axis, sweep.first, sweep.last, sweep.quarters * handedness(axis))};
}

Cube applied(Cube cube, const Moves& moves) {
  cube.apply(moves);
  return cube;
}

/// While a cube has blank stickers, only the faults that no way of painting them can mend.
std::vector<Fault> faults(const Cube& draft) {
  const auto is_blank = [&](int sticker) { return std::to_underlying(draft[sticker]) >= blank; };
  const Cube solved(draft.size());
  Cube filled = draft;
  for (int sticker = 0; sticker < std::ssize(draft.stickers()); ++sticker) {
    if (is_blank(sticker)) filled.paint(sticker, solved[sticker]);
  }
  std::vector<Fault> found = find_faults(filled);
  if (filled == draft) return found;
  std::erase_if(found, [&](const Fault& fault) {
    const bool local = fault.kind == FaultKind::impossible_piece ||
                       fault.kind == FaultKind::doubled_piece || fault.kind == FaultKind::centres;
    return !local || std::ranges::any_of(fault.stickers, is_blank);
  });
  return found;
}

Cube solved_cube(int size) { return Cube(size); }
bool is_solved(const Cube& cube) { return cube.solved(); }
bool replay_solves(const Cube& cube, const Moves& moves) { return solves(cube, moves); }
Moves inverted(const Moves& moves) { return inverse(moves); }

Moves way_back(const Cube& start, const Moves& moves) {
  History history(start);
  history.play(moves);
  return standard_turns(start.size(), history.way_back());
}

/// How many of the moves have been played when `cube` last shows `target`, or -1 if it never does.
int last_place(Cube cube, const Moves& moves, const Cube& target) {
  int place = cube == target ? 0 : -1;
  for (int played = 1; const Move move : moves) {
    cube.apply(move);
    if (cube == target) place = played;
    ++played;
  }
  return place;
}

}  // namespace

EMSCRIPTEN_BINDINGS(sixfold_rubik) {
  using emscripten::function;
  using emscripten::register_type;
  register_type<Cube>(cube_type);
  register_type<Moves>("Uint32Array");
  register_type<Stages>(stages_type);
  register_type<Bytes>("Uint8Array");
  register_type<std::vector<Fault>>("{kind: string, message: string, stickers: number[]}[]");
  // `around` has the faces above, to the right, below and to the left on the net.
  register_type<Faces>(
      "{letter: string, colour: string, normal: [number, number, number], around: number[]}[]");
  emscripten::value_object<Sweep>("Sweep")
      .field("axis", &Sweep::axis)
      .field("first", &Sweep::first)
      .field("last", &Sweep::last)
      .field("quarters", &Sweep::quarters);

  emscripten::constant("minSize", min_size);
  emscripten::constant("maxSize", max_size);
  emscripten::constant("blank", blank);
  function("faces", &faces);
  function("places(size)", &places);
  function("solvedCube(size)", &solved_cube);
  function("randomCube(size, seed)", &random_cube);
  function("scramble(size, seed, length)", &scramble);
  function("usualScrambleLength(size)", &usual_scramble_length);
  function("sweepOf(size, move)", &sweep_of);
  function("swept(sweep)", &swept);
  function("applied(cube, moves)", &applied);
  function("inverse(moves)", &inverted);
  function("wayBack(start, moves)", &way_back);
  function("lastPlace(start, moves, target)", &last_place);
  function("isSolved(cube)", &is_solved);
  function("solves(cube, moves)", &replay_solves);
  function("faults(cube)", &faults);
}

}  // namespace sixfold::wasm
