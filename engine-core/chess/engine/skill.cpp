#include "engine-core/chess/engine/skill.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "engine-core/base/search.hpp"
#include "engine-core/base/split_mix.hpp"
#include "engine-core/chess/engine/distance.hpp"
#include "engine-core/chess/engine/engine.hpp"

namespace sixfold::chess {
namespace {

constexpr int whole_book = 1000;

constexpr std::array<Skill, max_level> skills{{
    {.depth = 1, .noise = 48, .blindness = 85, .book_plies = 2, .classical = true},
    {.depth = 2, .noise = 38, .blindness = 26, .book_plies = 4, .classical = true},
    {.depth = 4, .noise = 24, .blindness = 7, .book_plies = 6, .classical = true},
    {.depth = 5, .noise = 26, .blindness = 6, .book_plies = 8, .classical = false},
    {.depth = 7, .noise = 16, .blindness = 2, .book_plies = 10, .classical = false},
    {.depth = 9, .noise = 3, .blindness = 0, .book_plies = 14, .classical = false},
    {.depth = 13, .noise = 2, .blindness = 0, .book_plies = 20, .classical = false},
    {.depth = max_search_depth, .book_plies = whole_book},
}};

/// Of each level but the top one.
constexpr std::array<int, max_level - 1> level_elos{900, 1320, 1610, 2120, 2560, 2950, 3350};
static_assert(level_elos.front() <= StrengthLimit::min_elo &&
              level_elos.back() >= StrengthLimit::max_elo);

constexpr int finishing_depth = 7;

/// How hard a move is to see, in sixths.
int difficulty(Color side, const Candidate& move) {
  const Square from = move.move.from();
  const Square to = move.move.to();
  int sixths = move.piece == pawn ? 1 : 2;
  if (relative_rank(side, rank_of(to)) < relative_rank(side, rank_of(from))) sixths += 2;
  if (steps(from, to) >= 3 || move.piece == knight) sixths += 2;
  return sixths;
}

int draw_up_to(int most, const Position& position, Move move, std::uint64_t seed) {
  const auto bits = split_mix(seed ^ position.hash(), std::bit_cast<std::uint16_t>(move));
  return static_cast<int>(bits % static_cast<std::uint64_t>(most + 1));
}

}  // namespace

Skill Skill::of(int level) { return skills[std::clamp(level, min_level, max_level) - min_level]; }

Skill Skill::at_elo(int elo, std::uint64_t seed) {
  elo = std::clamp(elo, StrengthLimit::min_elo, StrengthLimit::max_elo);
  std::size_t above = 1;
  while (level_elos[above] < elo) ++above;
  const Skill& low = skills[above - 1];
  const Skill& high = skills[above];
  const int step = level_elos[above] - level_elos[above - 1];
  const int way = elo - level_elos[above - 1];
  // Rounding up or down by chance leaves no jump in strength.
  const auto chance = static_cast<int>(split_mix(seed) % static_cast<std::uint64_t>(step));
  const auto between = [&](int from, int to) {
    return (from * (step - way) + to * way + chance) / step;
  };
  return {.depth = between(low.depth, high.depth),
          .noise = between(low.noise, high.noise),
          .blindness = between(low.blindness, high.blindness),
          .book_plies = between(low.book_plies, high.book_plies),
          .classical = between(low.classical ? 0 : 1, high.classical ? 0 : 1) == 0};
}

bool Skill::is_full() const { return depth == max_search_depth; }

Skill Skill::in(const Position& position) const {
  Skill skill = *this;
  if (!several(position.board().sides[opponent(position.turn())])) {
    skill.depth = std::max(skill.depth, finishing_depth);
    skill.noise = skill.blindness = 0;
  }
  return skill;
}

int Skill::bias(const Position& position, Move move, std::uint64_t seed) const {
  if (noise == 0) return 0;
  const bool forcing = position.is_capture(move) || position.after(move).in_check();
  const int forcing_bonus = noise / 4;
  return (forcing ? forcing_bonus : 0) + draw_up_to(noise - forcing_bonus, position, move, seed);
}

bool Skill::overlooks(Color side, const Candidate& move, Move previous, std::uint64_t seed) const {
  const int index = (std::bit_cast<std::uint16_t>(move.move) * 2 + side) * 8 + move.piece;
  const bool takes_back = previous != Move::null() && move.move.to() == previous.to();
  // Taking the piece that has just moved is a quarter as easy to miss.
  const int chance = blindness * difficulty(side, move) / (takes_back ? 4 : 1);
  return static_cast<int>(split_mix(seed, index) % 600) < chance;
}

int variety_bias(const Variety& variety, const Position& position, Move move, std::uint64_t seed) {
  if (variety.margin <= 0 || game_ply(position) >= variety.plies) return 0;
  return draw_up_to(std::min(variety.margin, Variety::max_margin), position, move, seed);
}

int game_ply(const Position& position) {
  return 2 * (position.move_number() - 1) + (position.turn() == black ? 1 : 0);
}

}  // namespace sixfold::chess
