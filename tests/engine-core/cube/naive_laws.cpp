#include "tests/engine-core/cube/naive_laws.hpp"

#include <algorithm>
#include <cstdlib>

namespace sixfold::cube::test {
namespace {

Point from_frame(Side side, int u, int v, int w) {
  const std::array<Point, 6> by_side = {{{u, v, w},
                                         {7 - w, 7 - u, 7 - v},
                                         {v, w, u},
                                         {7 - u, 7 - v, 7 - w},
                                         {w, u, v},
                                         {7 - v, 7 - w, 7 - u}}};
  return by_side[side - 1];
}

Point forward(Side side) { return from_frame(side, 0, 0, 1) - from_frame(side, 0, 0, 0); }
int dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
int w_of(Side side, Point p) { return dot(p - from_frame(side, 0, 0, 0), forward(side)); }
int sign(int n) { return n == 0 ? 0 : n / std::abs(n); }
Point twice_g(Point p) { return {p.y, p.z, p.x}; }

std::string name(Point p) {
  return {static_cast<char>('a' + p.x), static_cast<char>('1' + p.y), static_cast<char>('1' + p.z)};
}

/// The top pieces, which are all that moving depends on.
class NaiveBoard {
 public:
  NaiveBoard(const Mechanisms& laws, const Layout& layout, const Teams& teams)
      : laws_(laws), teams_(teams) {
    for (const auto& [cell, pieces] : layout.stacks) {
      used_.push_back({cell % 8, cell / 8 % 8, cell / 64});
      tops_[cell] = pieces.back();
    }
  }

  [[nodiscard]] Piece at(Point p) const { return tops_[p.x + 8 * p.y + 64 * p.z]; }
  [[nodiscard]] const std::vector<Point>& used() const { return used_; }

  [[nodiscard]] bool can_go(Point from, Point to) const {
    const Piece piece = at(from);
    const bool core =
        laws_.convergence && std::min({to.x, to.y, to.z}) >= 2 && std::max({to.x, to.y, to.z}) <= 5;
    const bool room = core || !at(to);
    const bool prey = hostile(piece.side(), at(to)) && (laws_.convergence || at(to).type() != king);
    if (piece.type() != pawn) return (room || prey) && attacks(from, to);
    const Point ahead = from + forward(piece.side());
    const bool leap = to == ahead + forward(piece.side()) && w_of(piece.side(), from) == 0;
    return ((to == ahead || (leap && !at(ahead))) && room) || (prey && attacks(from, to));
  }

  [[nodiscard]] bool in_check(Side side) const {
    const auto is_king = [&](Point p) { return at(p) == Piece(side, king); };
    const auto found = std::ranges::find_if(used_, is_king);
    if (laws_.convergence || found == used_.end()) return false;
    return std::ranges::any_of(used_,
                               [&](Point p) { return hostile(side, at(p)) && attacks(p, *found); });
  }

  /// Whether no king of the mover is in check after the move.
  [[nodiscard]] bool safe_after(Point from, Point to) const {
    NaiveBoard next = *this;
    std::vector<Side> armies;
    for (int army = 0; army < (laws_.linked_armies ? 3 : 1); ++army) {
      armies.push_back(at(from).side());
      next.tops_[from.x + 8 * from.y + 64 * from.z] = {};
      next.tops_[to.x + 8 * to.y + 64 * to.z] = at(from);
      next.used_.push_back(to);
      from = twice_g(from);
      to = twice_g(to);
    }
    return std::ranges::none_of(armies, [&](Side army) { return next.in_check(army); });
  }

 private:
  [[nodiscard]] bool hostile(Side side, Piece piece) const {
    if (!piece) return false;
    return laws_.linked_armies ? piece.side() % 2 != side % 2
                               : !teams_.together(piece.side(), side);
  }

  [[nodiscard]] bool attacks(Point from, Point to) const {
    const Piece piece = at(from);
    const Point step = to - from;
    const Point unit = {sign(step.x), sign(step.y), sign(step.z)};
    const int axes = dot(unit, unit);
    if (piece.type() == knight) return dot(step, step) == 5;
    if (piece.type() == king) return step == unit && axes > 0;
    if (piece.type() == pawn)
      return step == unit && axes > 1 && dot(step, forward(piece.side())) == 1;
    if (axes == 0 || step != unit * (dot(step, unit) / axes)) return false;
    if ((piece.type() == rook && axes > 1) || (piece.type() == bishop && axes == 1)) return false;
    for (Point p = from + unit; p != to; p = p + unit) {
      if (at(p)) return false;
    }
    return true;
  }

  Mechanisms laws_;
  Teams teams_;
  std::array<Piece, 512> tops_{};
  std::vector<Point> used_;  ///< Every occupied cell, and perhaps some empty ones.
};

std::vector<std::string> moves(const NaiveBoard& board, const Mechanisms& laws, Side side,
                               bool guard_king) {
  std::vector<std::string> found;
  for (const Point from : board.used()) {
    if (board.at(from).side() != side) continue;
    for (int cell = 0; cell < 512; ++cell) {
      const Point to = {cell % 8, cell / 8 % 8, cell / 64};
      if (!board.can_go(from, to) || (laws.linked_armies && twice_g(to) == to)) continue;
      if (guard_king && !board.safe_after(from, to)) continue;
      if (board.at(from).type() == pawn && w_of(side, to) == 7 && !laws.convergence) {
        for (const char type : {'n', 'b', 'r', 'q'}) found.push_back(name(from) + name(to) + type);
      } else {
        found.push_back(name(from) + name(to));
      }
    }
  }
  return found;
}

std::vector<std::string> retreats(const NaiveBoard& board, const Mechanisms& laws, Side side) {
  const Point from = *std::ranges::find_if(
      board.used(), [&](Point p) { return board.at(p) == Piece(side, king); });
  std::vector<std::string> found;
  for (int square = 0; square < 64; ++square) {
    const Point to = from_frame(side, square % 8, square / 8, 0);
    if (board.at(to) || (laws.linked_armies && twice_g(to) == to)) continue;
    if (board.safe_after(from, to)) found.push_back(name(from) + name(to));
  }
  return found;
}

void add_convergence_actions(const NaiveBoard& board, const Layout& layout, int layer_turn_cost,
                             std::vector<std::string>& found) {
  const Side side = layout.standing.turn;
  constexpr std::string_view pattern = "PQKPPNNPPRRPPBBP";
  for (int slot = 0; slot < 16; ++slot) {
    const Point home = from_frame(side, 2 + slot % 4, 2 + slot / 4, 0);
    const Piece piece(side, *type_of_letter(pattern[slot]));
    if (!board.at(home) && std::ranges::contains(layout.reserves, piece)) {
      found.push_back(pattern[slot] + ("@" + name(home)));
    }
  }
  const bool may_turn =
      layout.standing.layer_turns[side] > 0 && layout.standing.points[side] >= layer_turn_cost;
  for (const char axis : std::string_view(may_turn ? "XYZ" : "")) {
    for (char layer = '1'; layer <= '8'; ++layer) {
      for (const char way : {'+', '-', 'h'}) found.push_back({axis, layer, way});
    }
  }
  found.emplace_back("pass");
}

}  // namespace

std::vector<std::string> naive_actions(const Profile& profile, const Layout& layout,
                                       const Teams& teams) {
  const Mechanisms& laws = profile.mechanisms;
  const Standing& standing = layout.standing;
  const NaiveBoard board(laws, layout, teams);
  auto found = moves(board, laws, standing.turn, !laws.convergence);
  if (laws.convergence) add_convergence_actions(board, layout, profile.layer_turn_cost, found);
  if (found.empty() && board.in_check(standing.turn)) {
    const bool reprieved = standing.round <= profile.reprieve_rounds && standing.in_play.size() > 2;
    if (!reprieved && !laws.retreat) return {};
    found =
        reprieved ? moves(board, laws, standing.turn, false) : retreats(board, laws, standing.turn);
  }
  if (found.empty()) found.emplace_back("pass");
  std::ranges::sort(found);
  return found;
}

}  // namespace sixfold::cube::test
