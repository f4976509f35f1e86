#include "engine-core/training/puzzle_games.hpp"

#include <cstdlib>

#include "engine-core/base/random.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/cube/layout.hpp"
#include "engine-core/game/ai/player.hpp"

namespace sixfold::training {
namespace {

constexpr std::size_t longest_game = 160;
/// In a chess game that is long won, many moves win.
constexpr int decided_score = 400;
constexpr int least_mistake = 120;
constexpr int tempting_moves = 10;

/// A line-up, with about how many pieces each side keeps beside its king.
struct Field {
  std::string_view sides;
  int pieces;
};
constexpr int full_army = cube::slot_count - 1;
constexpr auto fields = std::to_array<Field>({{"14", 1},
                                              {"14", 2},
                                              {"14", 2},
                                              {"14", 3},
                                              {"14", 4},
                                              {"14", 6},
                                              {"14", 9},
                                              {"14", full_army},
                                              {"14", full_army},
                                              {"135", 4},
                                              {"135", full_army},
                                              {"1245", full_army},
                                              {"123456", full_army}});

/// Each army's king, and some of its other pieces: officers alone where they are few.
std::string thinned_start(const cube::Profile& profile, const Field& field, Random& random) {
  constexpr int officers = 7;
  cube::Layout layout = cube::start_layout(profile, *cube::SideSet::parse(field.sides));
  const bool few = field.pieces < 4;
  std::erase_if(layout.stacks, [&](const cube::Stack& stack) {
    const cube::PieceType type = stack.pieces.front().type();
    if (type == cube::king) return false;
    return (few && type == cube::pawn) || random.below(few ? officers : full_army) >= field.pieces;
  });
  return cube::layout_text(layout, profile);
}

/// Random moves that take nothing, so that no two games begin alike.
Result<void> scatter(game::Game& game, int moves, Random& random) {
  for (; moves > 0 && !game.outcome(); --moves) {
    const auto actions = game.legal_actions();
    const game::ActionView& action = actions[random.below(actions.size())];
    if (!action.capture) TRY(game.play(action.action));
  }
  return {};
}

Result<std::unique_ptr<game::Game>> opening(game::Family family, Random& random) {
  const bool chess = family == game::Family::chess;
  TRY_ASSIGN(auto rules, game::find_rules(chess ? "chess" : "classic"));
  const Field& field = fields[random.below(fields.size())];
  const bool thin = !chess && field.pieces < full_army;
  game::Setup setup{std::move(rules)};
  if (!chess) setup.position = thinned_start(*setup.rules.profile, field, random);
  TRY_ASSIGN(auto game, game::start(setup));
  TRY(scatter(*game, thin ? 4 + 2 * field.pieces : 4, random));
  return game;
}

bool goes_on(const game::Game& game) {
  return !game.outcome() && !game.claim() && game.steps().size() < longest_game;
}

Result<void> play_cube(game::Game& game, Random& random, const Visit& visit) {
  const SearchLimits limits{.nodes = 20'000,
                            .level = 1 + random.below(4),
                            .seed = static_cast<std::uint64_t>(random.below(1 << 30))};
  ai::Player player;
  for (bool wanted = true; wanted && goes_on(game);) {
    TRY_ASSIGN(const auto found, player.search(game, limits));
    TRY(game.play(found.lines.front().actions.front()));
    TRY_ASSIGN(wanted, visit(game));
  }
  return {};
}

Result<void> play_chess(game::Game& game, Random& random, const Visit& visit) {
  ai::Player player({.chess = {.hash_mb = 1}});
  ai::Player hasty({.chess = {.hash_mb = 1}});
  for (bool wanted = true; wanted && goes_on(game);) {
    TRY_ASSIGN(const auto found, player.search(game, {.nodes = 1500}));
    const SearchLine& best = found.lines.front();
    if (std::abs(best.score) > decided_score) break;

    TRY_ASSIGN(const auto tempting, hasty.search(game, {.depth = 1, .top = tempting_moves}));
    TRY(game.play(tempting.lines[random.below(tempting.lines.size())].actions.front()));
    if (!game.outcome()) {
      TRY_ASSIGN(const auto reply, player.search(game, {.nodes = 1500}));
      if (reply.lines.front().score + best.score > least_mistake) {
        TRY_ASSIGN(wanted, visit(game));
      }
    }
    game.undo();
    TRY(game.play(best.actions.front()));
  }
  return {};
}

}  // namespace

Result<void> play_puzzle_game(game::Family family, std::uint64_t seed, const Visit& visit) {
  Random random(seed);
  TRY_ASSIGN(const auto game, opening(family, random));
  return (family == game::Family::chess ? play_chess : play_cube)(*game, random, visit);
}

}  // namespace sixfold::training
