#include "engine-core/game/diagram/diagram.hpp"

#include <cctype>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/cube/setup.hpp"
#include "engine-core/game/chess_view.hpp"
#include "engine-core/game/diagram/chess_diagram.hpp"
#include "engine-core/game/diagram/cube_diagram.hpp"

namespace sixfold::diagram {
namespace {

Result<std::unique_ptr<Diagram>> read_text(const game::Setup& setup, std::string_view text) {
  const game::Rules& rules = setup.rules;
  if (rules.family == game::Family::chess) {
    TRY_ASSIGN(const auto board, chess::parse_setup(text, game::variant_of(rules)));
    return std::make_unique<ChessDiagram>(board);
  }
  TRY_ASSIGN(const auto layout, cube::read_layout(text));
  cube::Lineup lineup = rules.profile->lineup_for(layout.standing);
  if (const auto named = cube::Lineup::parse(trim(setup.sides))) {
    for (const cube::Lineup& offered : rules.profile->lineups) {
      if (offered.same_seats(*named)) lineup = offered;
    }
  }
  lineup.rounds = setup.rounds.value_or(lineup.rounds);
  lineup.goal = setup.goal.value_or(lineup.goal);
  return std::make_unique<CubeDiagram>(rules.profile, layout, lineup);
}

}  // namespace

void Diagram::move(int from, int to) {
  const auto piece = top(from);
  if (!piece || !has_cell(to)) return;
  remove(from);
  place(to, *piece);
}

Result<std::unique_ptr<Diagram>> read_diagram(const game::Setup& setup) {
  if (!trim(setup.position).empty()) return read_text(setup, setup.position);
  return game::start(setup).and_then(
      [&](const auto& started) { return read_text(setup, started->position()); });
}

std::vector<std::string> problems(const game::Setup& setup) {
  const auto started = game::start(setup);
  std::vector<std::string> sentences;
  if (started) return sentences;
  for (const std::string_view clause : split(started.error().message, ';')) {
    std::string& sentence = sentences.emplace_back(std::string(trim(clause)) + '.');
    sentence[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence[0])));
  }
  return sentences;
}

}  // namespace sixfold::diagram
