#include <set>

#include <doctest/doctest.h>

#include "engine-core/base/split_mix.hpp"
#include "tests/engine-core/cube/naive_laws.hpp"
#include "tests/engine-core/cube/positions.hpp"

namespace sixfold::cube::test {
namespace {

/// Seeded, and the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(split_mix(seed)) {}
  int below(std::size_t limit) { return static_cast<int>(split_mix(state_++) % limit); }

 private:
  std::uint64_t state_;
};

/// Favours what changes the game: plain random play hardly ever captures, checks or stacks.
Action lively_action(Position& position, Dice& dice) {
  const auto actions = position.actions();
  Action action;
  for (int attempt = 0; attempt < 12; ++attempt) {
    action = actions[dice.below(actions.size())];
    if (action.moves_piece() && position.board().top(action.to())) break;
    position.play(action);
    const bool checks = position.must_answer_check();
    position.undo();
    if (checks) break;
  }
  return action;
}

void take_random_step(Position& position, Dice& dice) {
  const Side side = 1 + dice.below(side_count);
  if (dice.below(150) == 0 && position.standing().in_play.contains(side)) {
    position.eliminate(side);
  } else {
    position.play(lively_action(position, dice));
  }
}

/// Pieces crowded around the mover's king, where pins, double checks and mates are common.
Layout crowded_layout(const Profile& profile, SideSet sides, Dice& dice) {
  Layout layout{.standing = start_layout(profile, sides).standing};
  layout.standing.turn = sides.next_after(1 + dice.below(side_count));
  layout.standing.round = 1 + dice.below(6);
  layout.standing.points[layout.standing.turn] = dice.below(1 + 2 * profile.layer_turn_cost);
  const Point centre = point_of(dice.below(cell_count));
  CellSet used;
  const auto place = [&](Side side, PieceType type, Point p) {
    if (!on_board(p) || used.contains(cell_at(p))) return;
    for (int steps = 0; steps < side_count; steps += profile.mechanisms.army_stride()) {
      used.insert(carried(cell_at(p), steps));
      layout.stacks.push_back({carried(cell_at(p), steps), {Piece(side_after(side, steps), type)}});
    }
  };
  for (const Side side : all_sides) {
    if (!sides.contains(side)) continue;
    place(side, king, side == layout.standing.turn ? centre : point_of(dice.below(cell_count)));
  }
  for (int count = 4 + dice.below(40); count > 0; --count) {
    Side side = 1 + dice.below(side_count);
    if (!profile.mechanisms.solitaire) side = sides.next_after(side);
    if (dice.below(3) == 0) side = layout.standing.turn;
    const Point step = dice.below(2) == 0
                           ? vicinity_step(dice.below(vicinity_size)) * (1 + dice.below(4))
                           : Point{dice.below(7) - 3, dice.below(7) - 3, dice.below(7) - 3};
    place(side, all_piece_types[dice.below(king)], centre + step);
  }
  return layout;
}

/// Visits every `stride`th position of seeded random games, for each lineup of each profile.
template <class Visit>
void for_each_game_position(std::size_t games, int stride, Visit visit) {
  std::uint64_t seed = 0;
  for (const auto& profile : every_built_in_profile()) {
    const auto& lineups = profile->lineups;
    for (std::size_t game = 0; game < std::max(games, lineups.size()); ++game) {
      Dice dice(++seed);
      Position position = start(profile->id, lineups[game % lineups.size()].text());
      for (int ply = 0; ply < 240 && !position.over(); ++ply) {
        if (ply % stride == 0) {
          INFO(profile->id, " ", position.text());
          visit(position, dice);
        }
        take_random_step(position, dice);
      }
    }
  }
}

void check_against_naive(const Position& position) {
  const auto expected = naive_actions(position.profile(), position.layout(), position.teams());
  REQUIRE(joined(legal(position)) == joined(expected));
  REQUIRE(position.count_actions() == expected.size());
}

TEST_CASE("the cube generator agrees with naive make-and-test along random games") {
  for_each_game_position(5, 17, [](Position& position, Dice&) { check_against_naive(position); });
}

TEST_CASE("the cube generator agrees with naive make-and-test around crowded kings") {
  int checks = 0;
  int mates = 0;
  int retreats = 0;
  Dice dice(1);
  for (const auto& profile : every_built_in_profile()) {
    for (int attempt = 0; attempt < 400; ++attempt) {
      const Lineup& lineup = profile->lineups[dice.below(profile->lineups.size())];
      const Layout layout = crowded_layout(*profile, lineup.sides, dice);
      INFO(profile->id, " ", layout_text(layout, *profile));
      const auto position = set_up(profile, layout, lineup);
      if (position ? position->standing().fall != layout.standing.fall
                   : position.error().message.ends_with("is mated")) {
        ++mates;
        REQUIRE(naive_actions(*profile, layout, lineup.teams).empty());
      } else if (position) {
        checks += position->must_answer_check() ? 1 : 0;
        retreats += position->must_retreat() ? 1 : 0;
        check_against_naive(*position);
      }
    }
  }
  CHECK(checks > 200);
  CHECK(mates > 5);
  CHECK(retreats > 5);
}

TEST_CASE("undo restores a cube position, its hash and its actions") {
  for_each_game_position(5, 10, [](Position& position, Dice& dice) {
    const Position before = position;
    int steps = 0;
    for (; steps < 12 && !position.over(); ++steps) take_random_step(position, dice);
    for (; steps > 0; --steps) REQUIRE(position.undo());
    REQUIRE(position.layout() == before.layout());
    REQUIRE(position.hash() == before.hash());
    REQUIRE(position.actions() == before.actions());
  });
}

TEST_CASE("cube position text reads back to the same text, hash and actions") {
  std::set<std::string> texts;
  std::set<std::uint64_t> hashes;
  for_each_game_position(5, 2, [&](Position& position, Dice&) {
    const Position read = accepted(set_up(
        position.shared_profile(), accepted(read_layout(position.text())), position.lineup()));
    REQUIRE(read.text() == position.text());
    REQUIRE(read.hash() == position.hash());
    REQUIRE(read.actions() == position.actions());
    texts.insert(position.text());
    hashes.insert(position.hash());
  });
  CHECK(hashes.size() == texts.size());
}

TEST_CASE("every cube action reads back from both of its forms") {
  for_each_game_position(2, 24, [](Position& position, Dice&) {
    for (const Action action : position.actions()) {
      REQUIRE(accepted(read_action(position, action_text(action))) == action);
      REQUIRE(accepted(read_action(position, action_notation(position, action))) == action);
    }
  });
}

TEST_CASE("a cube move is refused for the king's sake only where a king is in danger") {
  for_each_game_position(1, 60, [](Position& position, Dice&) {
    const auto actions = legal(position);
    const bool has_check = position.profile().mechanisms.has_check();
    position.board().army(position.turn()).for_each([&](Cell from) {
      for (Cell to = 0; to < cell_count; ++to) {
        const std::string text = cell_text(from) + cell_text(to);
        const auto read = read_action(position, text);
        REQUIRE(read.has_value() == std::ranges::binary_search(actions, text));
        if (!read && !has_check) REQUIRE_FALSE(read.error().message.contains("check"));
      }
    });
  });
}

TEST_CASE("turning a full classic position by g turns its legal moves") {
  Dice dice(7);
  int compared = 0;
  for (int game = 0; game < 6; ++game) {
    Position position = start("classic/1", "123456");
    for (int ply = 0; ply < 150 && position.standing().in_play.size() == side_count; ++ply) {
      Layout layout = position.layout();
      layout.standing.turn = side_after(layout.standing.turn);
      for (auto& [cell, pieces] : layout.stacks) {
        const Point p = point_of(cell);
        cell = cell_at({7 - p.z, 7 - p.x, 7 - p.y});
        pieces = {Piece(side_after(pieces[0].side()), pieces[0].type())};
      }
      const auto turned = accepted(set_up(find_profile("classic/1"), layout)).actions();
      REQUIRE(turned.size() == position.actions().size());
      for (Action action : position.actions()) {
        const Cell from = carried(action.from());
        const Cell to = carried(action.to());
        if (action.kind() == Action::Kind::move) action = Action::move(from, to);
        if (action.kind() == Action::Kind::promotion) {
          action = Action::promotion(from, to, action.type());
        }
        REQUIRE(std::ranges::contains(turned, action));
      }
      ++compared;
      position.play(lively_action(position, dice));
    }
  }
  CHECK(compared > 200);
}

}  // namespace
}  // namespace sixfold::cube::test
