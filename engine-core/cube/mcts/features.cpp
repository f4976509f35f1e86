#include "engine-core/cube/mcts/features.hpp"

#include <algorithm>
#include <limits>

#include "engine-core/cube/mcts/anchor_features.hpp"
#include "engine-core/cube/mcts/capture_features.hpp"

namespace sixfold::cube {
namespace {

static_assert(max_pieces <= eval::cube_most_pieces && side_count == eval::cube_sides);

/// Stands for a distance in points or rounds that no fact tells from a greater one.
constexpr std::int64_t far_off = 1000;

PerSide<std::array<CellClasses, cell_count>> classify_cells() {
  PerSide<std::array<CellClasses, cell_count>> all;
  for (const Side side : all_sides) {
    for (Cell cell = 0; cell < cell_count; ++cell) {
      const Point p = frame_point(side, cell);
      const int u = std::min(p.x, edge - 1 - p.x);
      const int v = std::min(p.y, edge - 1 - p.y);
      const int high = std::max(u, v);
      const int coarse = (high * (high + 1) / 2 + std::min(u, v)) * edge + p.z;
      const int fine = in_core(cell) ? cell_class_count + core_index(cell_at(p)) : coarse;
      all[side][cell] = {static_cast<std::uint8_t>(coarse), static_cast<std::uint8_t>(fine)};
    }
  }
  return all;
}

/// Writes one side's facts, each a number from 0 to 127.
class FactWriter {
 public:
  explicit FactWriter(std::array<std::uint8_t, eval::cube_facts>& facts) : facts_(facts) {}

  /// The amount once for each scale: the coarse ones reach far, and the fine ones tell close calls.
  template <class... Scales>
  void ramps(std::int64_t amount, Scales... scales) {
    (put(amount * scales), ...);
  }
  void flag(bool holds) { put(holds ? full : 0); }
  void one_of(int count, int which) {
    for (int i = 0; i < count; ++i) flag(i == which);
  }

 private:
  static constexpr std::int64_t full = 127;

  void put(std::int64_t value) {
    assert(count_ < facts_.size());
    facts_[count_++] = std::clamp<std::int64_t>(value, 0, full);
  }

  std::array<std::uint8_t, eval::cube_facts>& facts_;
  std::size_t count_ = 0;
};

/// The facts of the race. Scores and incomes are the team's, for each of its sides.
class Race {
 public:
  Race(const Scene& scene, const PerSide<ArmySummary>& armies)
      : scene_(scene), position_(scene.position), standing_(position_.standing()) {
    const bool stacks = position_.profile().mechanisms.convergence;
    const int most = stacks ? slot_count : position_.lineup().core_points;
    for (const Side side : all_sides) {
      incomes_[position_.teams().of(side)] += std::min(armies[side].holding, most);
    }
    for (const Side side : all_sides) {
      scores_[side] = position_.score(side);
      incomes_[side] = incomes_[position_.teams().of(side)];
      if (standing_.in_play.contains(side)) best_ = std::max(best_, scores_[side]);
    }
  }

  void write(Side side, FactWriter& facts) const {
    const int size = position_.teams().members(side).size();
    const bool has_moved = side < standing_.turn;
    facts.flag(has_moved);
    facts.flag(standing_.in_play.next_after(side) <= side);
    facts.flag(standing_.last_round(position_.lineup()));
    facts.ramps(standing_.round, 7);
    const bool limited = position_.round_limit() != no_round_limit;
    const int rounds = position_.round_limit() + 1 - standing_.round - (has_moved ? 1 : 0);
    facts.ramps(limited ? 20 - rounds : 0, 6);
    facts.ramps(limited ? 5 - rounds : 0, 25);

    for (const std::int64_t score : {best_, scores_[side]}) {
      const auto missing =
          position_.goal() == no_goal ? far_off : (position_.goal() - score) / size;
      facts.ramps(127 - missing, 1);
      facts.ramps(42 - missing, 3);
      facts.ramps(15 - missing, 8);
      facts.ramps(6 - missing, 21);
    }

    std::int64_t best_rival = 0;
    std::int64_t sum = 0;
    int rivals = 0;
    int ahead = 0;
    int best_income = 0;
    for (const Side rival : all_sides) {
      if (!standing_.in_play.contains(rival) || !scene_.rivals(side, rival)) continue;
      best_rival = std::max(best_rival, scores_[rival]);
      best_income = std::max(best_income, incomes_[rival]);
      sum += scores_[rival];
      ahead += scores_[rival] > scores_[side] ? 1 : 0;
      ++rivals;
    }
    facts.ramps(scores_[side] - best_rival, 3, 12);
    facts.ramps(best_rival - scores_[side], 2, 12);
    facts.ramps(32 + scores_[side] - sum / std::max(rivals, 1), 2);
    facts.ramps(ahead, 25);
    facts.ramps(rivals, 25);
    facts.ramps(size - 1, 60);
    facts.ramps(incomes_[side], 14);
    facts.ramps(best_income, 14);
  }

 private:
  const Scene& scene_;
  const Position& position_;
  const Standing& standing_;
  PerSide<std::int64_t> scores_;
  PerSide<int> incomes_;
  std::int64_t best_ = 0;
};

void write_army_facts(const Scene& scene, Side side, const ArmySummary& army, FactWriter& facts) {
  const Position& position = scene.position;
  const Profile& profile = position.profile();
  const bool stacks = profile.mechanisms.convergence;
  const int laws =
      stacks ? 4 + (profile.layer_turns > 0 ? 1 : 0) : static_cast<int>(contest_of(position));
  facts.one_of(6, laws);
  facts.one_of(side_count, scene.wait(side));
  facts.flag(!scene.rivals(side, scene.mover));

  facts.ramps(army.holding, 16);
  facts.one_of(4, stacks ? std::max(profile.anchors_to_win - army.holding, 0) : army.holding);
  facts.ramps(army.openings, 20);
  facts.ramps(army.quiet_pawns, 15);
  facts.ramps(army.best_gain, 6);
  facts.ramps(army.gains, 20);
  facts.ramps(army.early_danger, 6);
  facts.ramps(army.late_danger, 6);
  facts.ramps(army.dangers, 20);
  facts.ramps(army.checks, 64);
  facts.flag(army.checks > 0 && army.escapes == 0);
  facts.flag(side == scene.mover && position.must_retreat());

  int reserves = 0;
  for (const PieceType type : all_piece_types) reserves += scene.board.reserve(Piece(side, type));
  facts.ramps(reserves, 40);
  const bool has_turn = position.standing().layer_turns[side] > 0;
  facts.flag(has_turn);
  facts.flag(has_turn && position.standing().points[side] >= profile.layer_turn_cost);
}

template <class Features>
void append_with(const Scene& scene, std::span<const Action> actions, eval::CubeBuffers& buffers) {
  eval::CubePosition& out = buffers.positions.emplace_back();
  out.first_piece = buffers.pieces.size();
  out.first_move = buffers.moves.size();
  out.move_count = actions.size();
  out.mover = scene.mover - 1;

  PieceList pieces(buffers.pieces);
  Features features(scene, pieces);
  PerSide<ArmySummary> armies;
  for (const Side side : all_sides) {
    armies[side] = features.add_army(side);
    out.piece_ends[side - 1] = pieces.size();
  }
  if (!actions.empty()) {
    buffers.moves.resize(buffers.moves.size() + actions.size());
    features.write_moves(actions, &buffers.moves[out.first_move]);
  }

  const Race race(scene, armies);
  const SideSet in_play = scene.position.standing().in_play;
  for (const Side side : all_sides) {
    if (!in_play.contains(side)) continue;
    FactWriter facts(out.facts[side - 1]);
    write_army_facts(scene, side, armies[side], facts);
    race.write(side, facts);
    facts.flag(scene.position.profile().points[pawn] == 0);
    facts.ramps(scene.position.standing().layer_turns[side] - 1, 60);
    facts.ramps(armies[side].holding - 8, 16);
    for (const Side rival : all_sides) {
      if (in_play.contains(rival) && scene.rivals(side, rival))
        out.rivals[side - 1] |= 1U << (rival - 1);
    }
  }
}

}  // namespace

const std::array<CellClasses, cell_count>& cell_classes(Side side) {
  static const auto classes = classify_cells();
  return classes[side];
}

void append_features(const Position& position, std::span<const Action> actions,
                     eval::CubeBuffers& buffers) {
  const Scene scene(position);
  if (position.profile().mechanisms.convergence) {
    append_with<AnchorFeatures>(scene, actions, buffers);
  } else {
    append_with<CaptureFeatures>(scene, actions, buffers);
  }
}

}  // namespace sixfold::cube
