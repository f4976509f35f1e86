#include "server/bridges/tcp/messages.hpp"

#include <array>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "server/bridges/display.hpp"
#include "server/bridges/json.hpp"

namespace sixfold::server::bridges::tcp {
namespace {

/// In the order of a move's UCI text.
constexpr std::array<const char*, 4> coordinates{"FromFile", "FromRank", "ToFile", "ToRank"};
constexpr std::string_view first_coordinates = "a1a1";

constexpr std::string_view promotions = "nbrq";
constexpr int first_promotion = 2;

std::unexpected<Error> malformed(std::string message) {
  return refuse(ErrorCode::malformed_action, std::move(message));
}

Result<Message> read_move(View json) {
  std::string text;
  for (const std::string name : coordinates) {
    const auto value = json[name].integer().value_or(-1);
    if (value < 0 || value > 7) return malformed(name + " must be a whole number from 0 to 7");
    text += static_cast<char>(first_coordinates[text.size()] + value);
  }
  const auto promotion = json["Promotion"].present() ? json["Promotion"].integer() : 0;
  if (promotion == 0) return MoveText{text};
  if (promotion < first_promotion || promotion >= first_promotion + std::ssize(promotions)) {
    return malformed("Promotion must be 0, or 2 to 5 for N, B, R, Q");
  }
  return MoveText{text + promotions[*promotion - first_promotion]};
}

std::string json_line(const boost::json::object& message) {
  return records::compact_json_text(message) + "\n";
}

}  // namespace

Result<Message> parse_message(std::string_view line) {
  TRY_ASSIGN(const Json parsed, parse_object(line, "the line"));
  const View json = parsed;
  const std::string type = json["Type"].text();
  if (type == "move") return read_move(json);
  if (type == "error") return Complaint{json["Message"].text()};
  if (type != "fen") return malformed("Type must be 'fen' or 'move', not " + quote(type));
  if (!json["Fen"].is_text()) return malformed("Fen must be a string");
  return chess::parse_fen(json["Fen"].text());
}

std::string fen_line(const chess::Position& position) {
  return json_line({{"Type", "fen"}, {"Fen", chess::to_fen(position)}});
}

std::string move_line(chess::Move move) {
  const std::string text = chess::to_uci(move, chess::Variant::standard);
  boost::json::object json{{"Type", "move"}};
  for (std::size_t index = 0; index < coordinates.size(); ++index) {
    json[coordinates[index]] = text[index] - first_coordinates[index];
  }
  const int piece = static_cast<int>(promotions.find(text.back())) + first_promotion;
  json["Promotion"] = move.kind() == chess::Move::promotion ? piece : 0;
  return json_line(json);
}

std::string error_line(std::string_view message) {
  return json_line({{"Type", "error"}, {"Message", printable(message)}});
}

}  // namespace sixfold::server::bridges::tcp
