#include "sixfold/diagram/diagram.hpp"

#include <cctype>

#include "sixfold/base/text.hpp"
#include "sixfold/chess/fen.hpp"
#include "sixfold/cube/setup.hpp"
#include "sixfold/diagram/chess_diagram.hpp"
#include "sixfold/diagram/cube_diagram.hpp"
#include "sixfold/game/chess_view.hpp"

namespace sixfold::diagram {
namespace {

Result<std::unique_ptr<Diagram>> read_text(const game::Rules& rules, std::string_view text) {
  if (rules.family == game::Family::chess) {
    const auto setup = chess::parse_setup(text, game::variant_of(rules));
    if (!setup) return std::unexpected(setup.error());
    return std::make_unique<ChessDiagram>(*setup);
  }
  const auto layout = cube::read_layout(text);
  if (!layout) return std::unexpected(layout.error());
  return std::make_unique<CubeDiagram>(rules.profile, *layout);
}

}  // namespace

void Diagram::move(int from, int to) {
  const auto piece = top(from);
  if (!piece || !has_cell(to)) return;
  remove(from);
  place(to, *piece);
}

Result<std::unique_ptr<Diagram>> read_diagram(const game::Setup& setup) {
  if (!trim(setup.position).empty()) return read_text(setup.rules, setup.position);
  return game::start(setup).and_then(
      [&](const auto& started) { return read_text(setup.rules, started->position()); });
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
