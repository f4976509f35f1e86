#include "engine-core/rubik/small/three_tables.hpp"

namespace sixfold::rubik::small {
namespace {

/// Few states are deeper than 10, and finding the 76 million at 10 would take most of the time.
constexpr int first_horizon = 9;
constexpr int first_slice_slot = 16;

int flip_key(const Orbit& edges) {
  return mask_of(edges, 0, edge_count, 2, [](int sticker) { return sticker % 2 == 1; });
}

int slice_key(const Orbit& edges) {
  return mask_of(edges, 0, edge_count, 2, [](int sticker) { return sticker >= first_slice_slot; });
}

int edge_key(const Orbit& edges) { return rank_of_eight(edges, 2); }

int slice_order_key(const Orbit& edges) {
  int key = 0;
  for (int slot = first_slice_slot; slot < orbit_size; slot += 2)
    key = 4 * key + edges[slot] / 2 % 4;
  return key;
}

std::vector<Orbit> within_group(const std::vector<Orbit>& moves) {
  std::vector<Orbit> kept;
  kept.reserve(ThreeTables::group_moves.size());
  for (const int move : ThreeTables::group_moves) kept.push_back(moves[move]);
  return kept;
}

/// Conjugates one kind of piece by the symmetries that keep the U-D axis.
class Conjugator {
 public:
  explicit Conjugator(const Layout& layout) : forth_(layout.symmetries(Axis::y)) {
    for (const Orbit& symmetry : forth_) back_.push_back(inverted(symmetry));
  }

  /// The value of what each symmetry turns into `state`.
  template <class Value>
  [[nodiscard]] std::vector<int> sources(const Orbit& state, Value value) const {
    std::vector<int> values(SymmetricTable::symmetries);
    for (int index = 0; index < SymmetricTable::symmetries; ++index) {
      values[index] = value(then(then(forth_[index], state), back_[index]));
    }
    return values;
  }

  void set_columns(SymmetricTable& table, const Coordinate<Orbit>& columns) const {
    table.width = columns.size();
    for (int column = 0; column < columns.size(); ++column) {
      for (int index = 0; index < SymmetricTable::symmetries; ++index) {
        const Orbit image = then(then(back_[index], columns.sample(column)), forth_[index]);
        table.images.push_back(columns.of(image));
      }
    }
  }

 private:
  std::vector<Orbit> forth_;
  std::vector<Orbit> back_;
};

/// `moved_row(value, move)` moves the coordinate that the rows classify.
template <int MoveCount, class MovedRow>
bool prepare_symmetric(SymmetricTable& table, TableSource& source, std::string_view name,
                       int horizon, const Coordinate<Orbit>& columns, MovedRow moved_row) {
  struct Target {
    int start;
    unsigned symmetry;
    unsigned stabilisers;
  };
  // States come in order, so a row's neighbouring rows are worked out once for all its states.
  std::array<Target, MoveCount> targets{};
  int present = -1;
  const int width = table.width;
  const std::uint16_t* images = table.images.data();
  const auto neighbours = [&, width, images](int index, auto reach) {
    if (const int row = index / width; row != present) {
      present = row;
      for (int move = 0; move < MoveCount; ++move) {
        const auto next = table.rows[moved_row(table.rows.representative(row), move)];
        targets[move] = {next.number * width, next.symmetry, table.rows.stabilisers(next.number)};
      }
    }
    const std::uint16_t* moved = columns.moved(index % width);
    for (int move = 0; move < MoveCount; ++move) {
      const auto [start, symmetry, stabilisers] = targets[move];
      const int column = images[moved[move] * SymmetricTable::symmetries + symmetry];
      reach(start + column);
      // A row that is symmetric in itself holds the same state in several columns.
      for (unsigned rest = stabilisers; rest != 0; rest &= rest - 1) {
        reach(start + images[column * SymmetricTable::symmetries + std::countr_zero(rest)]);
      }
    }
  };
  return table.depths.prepare(source, {name, table.rows.size() * width, horizon}, neighbours);
}

void classify_first(ThreeTables& tables) {
  const auto& flips = tables.flips;
  const auto& slices = tables.slices;
  const Conjugator conjugator(Layout::edges(3));
  tables.first.rows = SymmetryClasses(slices.size() * flips.size(), [&](int row) {
    Orbit edges = slices.sample(row / flips.size());
    const Orbit& flipped = flips.sample(row % flips.size());
    for (int slot = 0; slot < orbit_size; ++slot)
      edges[slot] = (edges[slot] & ~1) | flipped[slot] % 2;
    return conjugator.sources(edges, [&](const Orbit& source) {
      return tables.first_row(flips.of(source), slices.of(source));
    });
  });
  Conjugator(Layout::corners(3)).set_columns(tables.first, tables.twists);
}

void classify_second(ThreeTables& tables) {
  const auto& corners = tables.corners;
  const Conjugator conjugator(Layout::corners(3));
  tables.second.rows = SymmetryClasses(corners.size(), [&](int row) {
    return conjugator.sources(corners.sample(row),
                              [&](const Orbit& source) { return corners.of(source); });
  });
  Conjugator(Layout::edges(3)).set_columns(tables.second, tables.edges);
}

}  // namespace

ThreeTables::ThreeTables()
    : moves(face_turns(3, {Face::u, Face::r, Face::f, Face::d, Face::l, Face::b})),
      corner_moves(orbits_of(Layout::corners(3), moves)),
      edge_moves(orbits_of(Layout::edges(3), moves)),
      twists(corner_twists(corner_moves)),
      flips(in_order, edge_moves, 1 << edge_count, flip_key),
      slices(in_order, edge_moves, 1 << edge_count, slice_key),
      corners(corner_orders(corner_moves)),
      edges(in_order, within_group(edge_moves), orders_of_eight, edge_key),
      slice_orders(in_order, within_group(edge_moves), 1 << 8, slice_order_key) {}

bool ThreeTables::prepare(TableSource& source) {
  const auto moved_edges = [&](int row, int move) {
    return first_row(flips.moved(row % flips.size())[move], slices.moved(row / flips.size())[move]);
  };
  const auto moved_corners = [&](int row, int move) {
    return corners.moved(row)[group_moves[move]];
  };
  const int width = slice_orders.size();
  const auto corner_neighbours = [&, width](int index, auto reach) {
    const std::uint16_t* orders = slice_orders.moved(index % width);
    for (int move = 0; move < std::ssize(group_moves); ++move) {
      reach(moved_corners(index / width, move) * width + orders[move]);
    }
  };

  if (first.width == 0) {
    if (!source.report()) return false;
    classify_first(*this);
  }
  if (!prepare_symmetric<move_count>(first, source, "3x3-first", first_horizon, twists,
                                     moved_edges)) {
    return false;
  }
  if (second.width == 0) classify_second(*this);
  return prepare_symmetric<group_moves.size()>(second, source, "3x3-second", second_horizon, edges,
                                               moved_corners) &&
         corners_and_slice.prepare(source, {"3x3-corners", corners.size() * width, full_horizon},
                                   corner_neighbours);
}

}  // namespace sixfold::rubik::small
