#include "engine-core/cube/layout.hpp"

#include <algorithm>
#include <optional>

#include "engine-core/base/text.hpp"
#include "engine-core/cube/notation.hpp"

namespace sixfold::cube {
namespace {

constexpr std::string_view empty_field = "-";
constexpr std::size_t field_count = 8;

std::optional<std::vector<Piece>> parse_pieces(std::string_view text) {
  if (text.size() % 2 != 0) return std::nullopt;
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < text.size(); i += 2) {
    const auto side = side_of_digit(text[i]);
    const auto type = type_of_letter(text[i + 1]);
    if (!side || !type) return std::nullopt;
    pieces.emplace_back(*side, *type);
  }
  return pieces;
}

std::optional<Stack> parse_stack(std::string_view text) {
  const auto parts = split(text, '=');
  if (parts.size() != 2) return std::nullopt;
  const auto cell = parse_cell(parts[0]);
  const auto pieces = parse_pieces(parts[1]);
  if (!cell || !pieces || pieces->empty()) return std::nullopt;
  return Stack{*cell, *pieces};
}

std::optional<PerSide<std::uint8_t>> parse_falls(std::string_view text) {
  if (!SideSet::parse(text)) return std::nullopt;
  PerSide<std::uint8_t> falls;
  for (std::size_t i = 0; i < text.size(); ++i) falls[text[i] - '0'] = i + 1;
  return falls;
}

std::optional<PerSide<int>> parse_points(std::string_view text) {
  PerSide<int> points;
  if (text.empty()) return points;
  const auto parts = split(text, ',');
  if (parts.size() != side_count) return std::nullopt;
  for (const Side side : all_sides) {
    const auto value = parse_int(parts[side - 1]);
    if (!value) return std::nullopt;
    points[side] = *value;
  }
  return points;
}

std::optional<PerSide<std::uint8_t>> parse_layer_turns(std::string_view text) {
  PerSide<std::uint8_t> turns;
  if (text.empty()) return turns;
  if (text.size() != side_count || text.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  for (const Side side : all_sides) turns[side] = text[side - 1] - '0';
  return turns;
}

std::optional<Side> parse_side(std::string_view text) {
  return text.size() == 1 ? side_of_digit(text[0]) : std::nullopt;
}

/// Drops the white space that people leave beside commas, as when a long position is wrapped.
std::string close_up_commas(std::string_view text) {
  std::string closed;
  for (const auto word : words(text)) {
    if (!closed.empty() && !closed.ends_with(',') && !word.starts_with(',')) closed += ' ';
    closed += word;
  }
  return closed;
}

std::string pieces_text(const std::vector<Piece>& pieces) {
  std::string text;
  for (const Piece piece : pieces) text += {digit_of(piece.side()), letter_of(piece.type())};
  return text;
}

}  // namespace

Layout start_layout(const Profile& profile, SideSet sides) {
  Layout layout;
  layout.standing.in_play = sides;
  layout.standing.turn = sides.next_after(side_count);
  for (const Side army : all_sides) {
    if (sides.contains(army)) layout.standing.layer_turns[army] = profile.layer_turns;
    if (!sides.contains(profile.mechanisms.commander(army))) continue;
    for (int slot = 0; slot < slot_count; ++slot) {
      if (const auto type = profile.pattern[slot]) {
        layout.stacks.push_back({home_cell(army, slot), {Piece(army, *type)}});
      }
    }
  }
  return layout;
}

Layout parse_layout(std::string_view text, Problems& problems) {
  const std::string closed = close_up_commas(trim(text));
  auto fields = words(closed);
  if (fields.size() != field_count) {
    problems.push_back("a position has 8 fields, and this has " + std::to_string(fields.size()));
    return {};
  }
  std::ranges::replace(fields, empty_field, std::string_view());

  const auto read = [&](auto& into, auto parse, std::string_view field, std::string_view wanted) {
    const auto value = parse(field);
    if (value) into = *value;
    if (!value) problems.push_back(quote(field) + " is not " + std::string(wanted));
    return value.has_value();
  };
  Layout layout;
  if (!fields[0].empty()) {
    for (const auto entry : split(fields[0], ',')) {
      if (Stack stack; read(stack, parse_stack, entry, "a cell with its pieces, such as d41=1N")) {
        layout.stacks.push_back(stack);
      }
    }
  }
  Standing& standing = layout.standing;
  read(standing.turn, parse_side, fields[1], "a side to move, 1 to 6");
  read(standing.round, parse_int, fields[2], "a round number");
  read(standing.in_play, SideSet::parse, fields[3], "a list of sides in play, such as 135");
  read(standing.fall, parse_falls, fields[4], "a list of eliminated sides, such as 42");
  read(standing.points, parse_points, fields[5], "the points of six sides, such as 9,0,31,4,0,7");
  read(layout.reserves, parse_pieces, fields[6], "a list of reserves, such as 1P1P4Q");
  read(standing.layer_turns, parse_layer_turns, fields[7],
       "the layer turns of six sides, such as 302100");
  return layout;
}

std::string layout_text(const Layout& layout, const Profile& profile) {
  const Standing& standing = layout.standing;
  std::string cells;
  for (const Stack& stack : layout.stacks) {
    if (!cells.empty()) cells += ',';
    cells += cell_text(stack.cell) + '=' + pieces_text(stack.pieces);
  }
  std::string fallen(std::ranges::max(standing.fall.values), ' ');
  std::string points;
  std::string layer_turns;
  for (const Side side : all_sides) {
    if (standing.fall[side] != 0) fallen[standing.fall[side] - 1] = digit_of(side);
    points += (side == 1 ? "" : ",") + std::to_string(standing.points[side]);
    if (profile.layer_turns > 0) layer_turns += std::to_string(standing.layer_turns[side]);
  }
  std::string text;
  for (const std::string& field :
       {cells, std::to_string(standing.turn), std::to_string(standing.round),
        standing.in_play.text(), fallen, points, pieces_text(layout.reserves), layer_turns}) {
    if (!text.empty()) text += ' ';
    text += field.empty() ? empty_field : field;
  }
  return text;
}

}  // namespace sixfold::cube
