#include "engine-core/match/adjudicator.hpp"

#include <cstdlib>

namespace sixfold::match {

std::optional<game::Side> Adjudicator::note(game::Side mover, int move_number,
                                            const SearchResult& search) {
  const int for_white = search.lines.front().score * (mover == 1 ? 1 : -1);
  const auto lasts = [&search](int& plies, bool holds, int moves) {
    plies = holds && has_score(search) ? plies + 1 : 0;
    return plies >= 2 * moves;
  };
  if (const auto score = rule_.win_score) {
    if (lasts(white_ahead_, for_white >= *score, rule_.win_moves)) return 1;
    if (lasts(black_ahead_, for_white <= -*score, rule_.win_moves)) return 2;
  }
  if (rule_.draw_score &&
      lasts(level_, std::abs(for_white) <= *rule_.draw_score, rule_.draw_moves) &&
      move_number >= rule_.draw_from) {
    return nobody;
  }
  return std::nullopt;
}

bool has_score(const SearchResult& search) {
  return search.source == SearchSource::tablebase ||
         (search.source == SearchSource::search && search.depth > 0);
}

}  // namespace sixfold::match
