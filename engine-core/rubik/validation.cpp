#include "engine-core/rubik/validation.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/pieces.hpp"

namespace sixfold::rubik {
namespace {

using Faults = std::vector<Fault>;

/// A place for a corner, an edge or a wing, and the piece that it shows.
struct Slot {
  std::string name;
  std::vector<int> stickers;
  std::optional<Piece> piece;
};

/// Slots that exchange pieces only among themselves. The piece whose home is a slot has the colours
/// of the faces that the slot's stickers lie on.
struct Orbit {
  std::string noun;
  std::vector<Slot> slots;
};

/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) {
    if (!text.empty()) text += &item == &items.back() ? " and " : ", ";
    text += item;
  }
  return text;
}

/// As the cube is held.
std::string side_name(Face face) {
  return std::array{"top", "right", "front", "bottom", "left", "back"}[std::to_underlying(face)];
}

/// The colours on some stickers, as "white-green".
std::string colours_on(const Cube& cube, std::span<const int> stickers) {
  std::string names;
  for (const int sticker : stickers) {
    names += (names.empty() ? "" : "-") + std::string(colour_name(cube[sticker]));
  }
  return names;
}

/// Its name has the sides in the order of its stickers, as "top-front".
Slot slot_of(int size, std::span<const int> stickers, std::optional<Piece> piece) {
  Slot slot{.stickers = {stickers.begin(), stickers.end()}, .piece = piece};
  for (const int sticker : stickers) {
    slot.name += (slot.name.empty() ? "" : "-") + side_name(place_of(size, sticker).face);
  }
  return slot;
}

Orbit corners_of(const Cube& cube) {
  Orbit orbit{"corner"};
  for (int slot = 0; slot < corner_count; ++slot) {
    orbit.slots.push_back(
        slot_of(cube.size(), corner_stickers(cube.size(), slot), corner_at(cube, slot)));
  }
  return orbit;
}

Orbit edges_of(const Cube& cube) {
  Orbit orbit{cube.size() == 3 ? "edge" : "middle edge"};
  for (int slot = 0; slot < edge_count; ++slot) {
    orbit.slots.push_back(
        slot_of(cube.size(), edge_stickers(cube.size(), slot), edge_at(cube, slot)));
  }
  return orbit;
}

Orbit wings_of(const Cube& cube, int depth) {
  Orbit orbit{"edge piece"};
  for (int number = 0; number < orbit_size; ++number) {
    Slot slot = slot_of(cube.size(), wing_stickers(cube.size(), depth, number),
                        wing_at(cube, depth, number));
    slot.name +=
        " in layer " + std::to_string(depth + 1) + " from the " + side_name(slot_faces(number)[2]);
    orbit.slots.push_back(std::move(slot));
  }
  return orbit;
}

/// Some slots, for a message that names them.
struct Suspects {
  std::vector<std::string> names;
  std::vector<int> stickers;

  void add(const Orbit& orbit, const auto& chosen) {
    for (int number = 0; number < std::ssize(orbit.slots); ++number) {
      const Slot& slot = orbit.slots[number];
      if (!slot.piece || !chosen(number, *slot.piece)) continue;
      names.push_back(slot.name);
      stickers.insert(stickers.end(), slot.stickers.begin(), slot.stickers.end());
    }
  }
};

Suspects suspects(const Orbit& orbit, const auto& chosen) {
  Suspects found;
  found.add(orbit, chosen);
  return found;
}

constexpr auto any_piece = [](int /*slot*/, Piece /*piece*/) { return true; };
constexpr auto misplaced = [](int slot, Piece piece) { return piece.home != slot; };

std::string why_impossible(const Cube& cube, std::span<const int> stickers) {
  for (std::size_t side = 0; side < stickers.size(); ++side) {
    const Face colour = cube[stickers[side]];
    const Face next = cube[stickers[(side + 1) % stickers.size()]];
    if (colour == next) return "no piece has a colour twice";
    if (colour == opposite(next)) {
      return std::string(colour_name(colour)) + " and " + std::string(colour_name(next)) +
             " belong to opposite faces";
    }
  }
  return "that is the mirror image of a real corner";
}

/// True if the orbit has each of its pieces once.
bool check_pieces(const Cube& cube, const Orbit& orbit, Faults& faults) {
  const std::size_t before = faults.size();
  std::vector<int> counts(orbit.slots.size());
  for (const Slot& slot : orbit.slots) {
    if (slot.piece) {
      ++counts[slot.piece->home];
    } else {
      faults.push_back({FaultKind::impossible_piece,
                        "the " + orbit.noun + " at " + slot.name + " shows " +
                            colours_on(cube, slot.stickers) + ", but " +
                            why_impossible(cube, slot.stickers),
                        slot.stickers});
    }
  }
  if (std::ranges::max(counts) < 2) return faults.size() == before;

  const Cube solved(cube.size());
  const auto piece_name = [&](auto home) { return colours_on(solved, orbit.slots[home].stickers); };
  const auto missing = std::ranges::find(counts, 0) - counts.begin();
  const std::string lack =
      std::ranges::count(counts, 0) == 1 ? ", and " + piece_name(missing) + " is missing" : "";
  for (int home = 0; home < std::ssize(counts); ++home) {
    if (counts[home] < 2) continue;
    const Suspects twins = suspects(orbit, [home](int, Piece piece) { return piece.home == home; });
    // The two wings with the same colours differ in the way round that they show them.
    const bool flipped_wing = counts.size() == orbit_size && counts[home ^ 1] == 0;
    faults.push_back({FaultKind::doubled_piece,
                      "the " + orbit.noun + " " + piece_name(home) + " is doubled: it is at " +
                          listed(twins.names) +
                          (flipped_wing ? ", so one of those is flipped" : lack),
                      twins.stickers});
  }
  return false;
}

/// Twists add up to whole turns. The sum cannot tell which piece is at fault, unless all are home.
void check_twists(const Orbit& orbit, Faults& faults) {
  const int sides = static_cast<int>(orbit.slots[0].stickers.size());
  int sum = 0;
  for (const Slot& slot : orbit.slots) sum += slot.piece->twist;
  if (sum % sides == 0) return;

  const bool all_home = suspects(orbit, misplaced).names.empty();
  const Suspects turned =
      suspects(orbit, [all_home](int, Piece piece) { return !all_home || piece.twist != 0; });
  const std::string state = sides == 2     ? " is flipped"
                            : sum % 3 == 1 ? " is twisted clockwise"
                                           : " is twisted anticlockwise";
  std::string message = "one " + orbit.noun + state + ", and on a scrambled cube it could be any";
  if (all_home) {
    message = (turned.names.size() == 1 ? "the " + orbit.noun : "one of the " + orbit.noun + "s") +
              " at " + listed(turned.names) + state;
  }
  faults.push_back(
      {sides == 2 ? FaultKind::flipped_edge : FaultKind::twisted_corner, message, turned.stickers});
}

bool odd_order(const Orbit& orbit) {
  std::vector<int> homes(orbit.slots.size());
  std::ranges::transform(orbit.slots, homes.begin(),
                         [](const Slot& slot) { return slot.piece->home; });
  return is_odd(homes);
}

void check_parity(const Orbit& corners, const Orbit& edges, Faults& faults) {
  if (odd_order(corners) == odd_order(edges)) return;
  Suspects astray = suspects(corners, misplaced);
  const std::string noun = astray.names.empty() ? edges.noun : corners.noun;
  astray.add(edges, misplaced);
  std::string message = "the " + noun + "s at " + listed(astray.names) + " are exchanged";
  if (astray.names.size() != 2) {
    astray = suspects(corners, any_piece);
    astray.add(edges, any_piece);
    message = "two corners or two " + edges.noun +
              "s are exchanged, and on a scrambled cube it could be any two";
  }
  faults.push_back({FaultKind::parity, "parity is wrong: " + message, astray.stickers});
}

void check_centre_orbit(const Cube& cube, CentreOrbit orbit, Faults& faults) {
  std::array<std::vector<int>, 6> by_colour;
  for (int slot = 0; slot < orbit_size; ++slot) {
    const int sticker = orbit_sticker(cube.size(), slot, orbit.down, orbit.along);
    by_colour[std::to_underlying(cube[sticker])].push_back(sticker);
  }
  for (const std::vector<int>& stickers : by_colour) {
    if (stickers.size() <= 4) continue;
    const int size = cube.size();
    const int first = stickers[0];
    faults.push_back(
        {FaultKind::doubled_piece,
         "the centre piece on the " + side_name(place_of(size, first).face) + " face in row " +
             std::to_string(first / size % size + 1) + ", column " +
             std::to_string(first % size + 1) + " is one of " + std::to_string(stickers.size()) +
             " " + std::string(colour_name(cube[first])) + " ones of its kind, and a cube has 4",
         stickers});
  }
}

/// The way to hold the cube in which most of these stickers are on their own face.
Scheme nearest_scheme(const Cube& cube, std::span<const int> stickers) {
  std::array<int, orbit_size> matches{};
  for (int way = 0; way < orbit_size; ++way) {
    const Scheme scheme = scheme_of(way);
    for (const int sticker : stickers) {
      const Face face = place_of(cube.size(), sticker).face;
      matches[way] += cube[sticker] == scheme[std::to_underlying(face)] ? 1 : 0;
    }
  }
  return scheme_of(static_cast<int>(std::ranges::max_element(matches) - matches.begin()));
}

/// How an odd cube is held, if its middles are those of a real cube.
std::optional<Scheme> check_middles(const Cube& cube, Faults& faults) {
  std::vector<int> middles(6);
  Scheme shown{};
  for (int face = 0; face < 6; ++face) {
    middles[face] = middle_sticker(cube.size(), static_cast<Face>(face));
    shown[face] = cube[middles[face]];
  }
  if (nearest_scheme(cube, middles) == shown) return shown;
  std::vector<std::string> sides(6);
  for (int face = 0; face < 6; ++face) {
    sides[face] =
        std::string(colour_name(shown[face])) + " at the " + side_name(static_cast<Face>(face));
  }
  faults.push_back({FaultKind::centres,
                    "the middle centres show " + listed(sides) +
                        ", but white, red and green run clockwise round a corner, opposite "
                        "yellow, orange and blue",
                    middles});
  return std::nullopt;
}

}  // namespace

std::string_view name(FaultKind kind) {
  constexpr std::array<std::string_view, 7> names{
      "colour-count",   "impossible-piece", "doubled-piece", "centres",
      "twisted-corner", "flipped-edge",     "parity"};
  return names[std::to_underlying(kind)];
}

std::vector<Fault> colour_count_faults(const Cube& cube) {
  Faults faults;
  const int wanted = cube.size() * cube.size();
  for (int number = 0; number < 6; ++number) {
    const auto colour = static_cast<Face>(number);
    const auto count = std::ranges::count(cube.stickers(), colour);
    if (count == wanted) continue;
    faults.push_back({FaultKind::colour_count,
                      "the colour count of " + std::string(colour_name(colour)) + " is " +
                          std::to_string(count) + ", not " + std::to_string(wanted)});
  }
  return faults;
}

std::vector<Fault> find_faults(const Cube& cube) {
  Faults faults = colour_count_faults(cube);
  const bool odd = cube.size() % 2 == 1;
  const Orbit corners = corners_of(cube);
  const auto scheme = odd ? check_middles(cube, faults)
                          : nearest_scheme(cube, suspects(corners, any_piece).stickers);
  const bool sound_corners = check_pieces(cube, corners, faults);
  const bool sound_edges = odd && check_pieces(cube, edges_of(cube), faults);
  for (int depth = 1; depth < cube.size() / 2; ++depth) {
    check_pieces(cube, wings_of(cube, depth), faults);
  }
  for (const CentreOrbit orbit : centre_orbits(cube.size()))
    check_centre_orbit(cube, orbit, faults);

  // Which pieces are at home depends on how the cube is held; the sums of twists do not.
  const Cube upright = scheme ? recoloured(cube, *scheme) : cube;
  if (sound_corners) check_twists(corners_of(upright), faults);
  if (sound_edges) check_twists(edges_of(upright), faults);
  if (sound_corners && sound_edges && scheme) {
    check_parity(corners_of(upright), edges_of(upright), faults);
  }
  return faults;
}

void require_solvable(const Cube& cube) {
  if (const Faults faults = find_faults(cube); !faults.empty()) {
    throw std::invalid_argument("the cube cannot be solved: " + summary(faults));
  }
}

std::string summary(std::span<const Fault> faults) {
  constexpr std::size_t most = 12;
  std::string text;
  for (const Fault& fault : faults.first(std::min(faults.size(), most))) {
    text += (text.empty() ? "" : "; ") + fault.message;
  }
  if (faults.size() > most) text += "; and " + std::to_string(faults.size() - most) + " more";
  return text;
}

}  // namespace sixfold::rubik
