#include "engine-core/game/analysis/report.hpp"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "engine-core/game/analysis/chances_json.hpp"
#include "engine-core/game/analysis/reasons.hpp"
#include "engine-core/game/chess_game.hpp"

namespace sixfold::analysis {
namespace {

namespace json = boost::json;

/// A reason takes some tenths of a millisecond, and a report may have hundreds of lines.
constexpr std::size_t most_explained_lines = 8;

/// Cut where it cannot be played: a search among many sides may skip the turns of some.
json::object line_json(game::Game& game, const SearchLine& line) {
  json::array actions;
  json::array notation;
  for (const std::string& action : line.actions) {
    const auto step = game.play(action);
    if (!step) break;
    actions.emplace_back(step->action);
    notation.emplace_back(step->notation);
  }
  for (std::size_t i = 0; i < actions.size(); ++i) game.undo();

  json::object out{{"score", line.score}};
  if (line.mate) out["mate"] = *line.mate;
  out["actions"] = std::move(actions);
  out["notation"] = std::move(notation);
  return out;
}

}  // namespace

std::string report(const game::Game& game, const SearchResult& found,
                   const chess::OpeningNames& names, std::optional<chess::Opinions> opinions) {
  const auto scratch = game.clone();
  json::array lines;
  bool calibrated = false;
  for (const SearchLine& line : found.lines) {
    json::object out = line_json(*scratch, line);
    // A book's move has no score, and the cube's hand-written search scores one side alone.
    if (game.setup().rules.family == game::Family::chess ? found.source != SearchSource::book
                                                         : !line.chances.empty()) {
      const Chances chances = chances_after(game, line);
      out["chances"] = sides_json(chances);
      calibrated = chances.calibrated;
    }
    // An outside engine's line may begin with anything.
    const auto first = game.check(line.actions.front());
    if (lines.size() < most_explained_lines && first && !first->ruling) {
      if (const auto reason = reason_for(game, line); !reason.empty()) out["reason"] = reason;
    }
    lines.push_back(std::move(out));
  }
  json::object out{{"lines", std::move(lines)},
                   {"calibrated", calibrated},
                   {"source", name(found.source)},
                   {"depth", found.depth},
                   {"depth_asked", found.depth_asked},
                   {"selective_depth", found.selective_depth},
                   {"timed_out", found.timed_out},
                   {"time_ms", found.time_ms},
                   {"nodes", found.nodes},
                   {"nodes_per_second", found.nodes_per_second()},
                   {"tablebase_hits", found.tablebase_hits}};
  if (game.setup().rules.family == game::Family::chess) {
    const chess::History& history = game::chess_history(game);
    if (const auto opening = names.find(history)) {
      out["opening"] = {{"eco", opening->eco}, {"name", opening->name}};
    }
  }
  if (opinions) {
    out["opinions"] = {{"classical", opinions->classical}, {"network", opinions->network}};
  }
  return json::serialize(out);
}

}  // namespace sixfold::analysis
