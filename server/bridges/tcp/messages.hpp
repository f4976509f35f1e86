#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "engine-core/chess/position.hpp"

// The lines of the TCP board. Each that is written ends with LF.
namespace sixfold::server::bridges::tcp {

constexpr std::size_t max_line_bytes = 4096;

/// In UCI, and not yet checked against a position.
struct MoveText {
  std::string text;
};

/// The other end refuses something of ours.
struct Complaint {
  std::string text;
};

using Message = std::variant<chess::Position, MoveText, Complaint>;

Result<Message> parse_message(std::string_view line);

std::string fen_line(const chess::Position& position);
std::string move_line(chess::Move move);
std::string error_line(std::string_view message);

}  // namespace sixfold::server::bridges::tcp
