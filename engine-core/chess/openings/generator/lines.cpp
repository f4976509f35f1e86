#include "engine-core/chess/openings/generator/lines.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/moves.hpp"

namespace sixfold::chess {
namespace {

/// The most plies between two named positions of a line.
constexpr int max_gap = 4;

using Way = std::vector<Move>;

/// False if `plies` moves cannot be enough. It only prunes the search.
bool may_reach(const Position& from, const Board& goal, int plies) {
  const Board& board = from.board();
  const Bitboard unlike = (board.pawns ^ goal.pawns) | (board.knights ^ goal.knights) |
                          (board.diagonal ^ goal.diagonal) | (board.straight ^ goal.straight) |
                          (board.kings ^ goal.kings);
  for (const Color us : {white, black}) {
    const Color them = opponent(us);
    const Bitboard to_fill = goal.sides[us] & (unlike | ~board.sides[us]);
    const Bitboard unmoved = goal.pieces(us, pawn) & rank_squares(relative_rank(us, 1));
    if ((to_fill & unmoved) != 0 || (goal.castling_rooks(us) & ~board.rights) != 0) return false;
    const int moves = (plies + (us == from.turn() ? 1 : 0)) / 2;
    const bool may_castle = board.castling_rooks(us) != 0 && goal.castling_rooks(us) == 0;
    if (count(to_fill) > moves + (may_castle ? 1 : 0)) return false;
    const int captures = count(board.sides[them]) - count(goal.sides[them]);
    if (captures < 0 || captures > moves) return false;
  }
  return true;
}

/// Collects the ways of exactly `plies` moves, and stops at two.
void find_ways(const Position& from, const Position& goal, int plies, Way& way,
               std::vector<Way>& ways) {
  if (plies == 0) {
    if (from.hash() == goal.hash()) ways.push_back(way);
    return;
  }
  if (!may_reach(from, goal.board(), plies)) return;
  for (const Move move : legal_moves(from)) {
    if (ways.size() > 1) return;
    way.push_back(move);
    find_ways(from.after(move), goal, plies - 1, way, ways);
    way.pop_back();
  }
}

int eco_number(const std::string& eco) { return 100 * (eco[0] - 'A') + std::stoi(eco.substr(1)); }

std::string_view family(std::string_view name) { return name.substr(0, name.find(':')); }

/// Where moves transpose, names and codes tell which parent is the usual one. Higher is likelier.
std::array<int, 5> kinship(const Link& link, const NamedPosition& child, int gap) {
  if (link.named == nullptr) return {1, 0, -gap};
  const NamedPosition& parent = *link.named;
  // Codes mostly rise along a line.
  const int rise = eco_number(child.eco) - eco_number(parent.eco);
  return {is_sound(parent) || !is_sound(child), family(parent.name) == family(child.name), -gap,
          rise >= 0, -std::abs(rise)};
}

class Tree {
 public:
  Tree() : links_{{.named = nullptr, .position = *parse_fen(start_fen)}} {}

  /// Adds the positions that lie one ply deeper than the last call's, and returns the others.
  std::vector<const NamedPosition*> grow(const std::vector<const NamedPosition*>& waiting) {
    layer_starts_.push_back(links_.size());
    std::vector<const NamedPosition*> rest;
    for (const NamedPosition* named : waiting) {
      if (auto link = best_link(*named)) {
        links_.push_back(std::move(*link));
      } else {
        rest.push_back(named);
      }
    }
    return rest;
  }

  [[nodiscard]] bool can_grow() const {
    return depth() < max_gap || layer_starts_[depth() + 1 - max_gap] < links_.size();
  }

  [[nodiscard]] const std::vector<Link>& links() const { return links_; }

 private:
  [[nodiscard]] int depth() const { return static_cast<int>(layer_starts_.size()) - 1; }

  [[nodiscard]] std::optional<Link> best_link(const NamedPosition& named) const {
    if (named.position.turn() != (depth() % 2 == 0 ? white : black)) return std::nullopt;
    std::optional<Link> best;
    for (int gap = 1; gap <= std::min(max_gap, depth()); ++gap) {
      const int layer = depth() - gap;
      for (std::size_t i = layer_starts_[layer]; i < layer_starts_[layer + 1]; ++i) {
        Way way;
        std::vector<Way> ways;
        find_ways(links_[i].position, named.position, gap, way, ways);
        if (ways.empty()) continue;
        if (best &&
            kinship(links_[i], named, gap) <=
                kinship(links_[best->parent], named, static_cast<int>(best->moves.size()))) {
          continue;
        }
        best = Link{&named, named.position, i, ways.front(), ways.size() == 1};
      }
    }
    return best;
  }

  std::vector<Link> links_;
  std::vector<std::size_t> layer_starts_{0};  ///< By ply: where its positions begin in `links_`.
};

}  // namespace

std::vector<Link> find_lines(std::span<const NamedPosition> set) {
  std::vector<const NamedPosition*> waiting;
  for (const NamedPosition& named : set) waiting.push_back(&named);
  Tree tree;
  while (tree.can_grow()) waiting = tree.grow(waiting);
  return tree.links();
}

}  // namespace sixfold::chess
