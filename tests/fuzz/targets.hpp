#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "engine-core/base/error.hpp"

// A target for each parser. It takes any bytes and says whether the parser accepted them. It throws
// if what was accepted does not survive being written and read again, or a refusal has no message.
namespace sixfold::fuzz {

bool fen(std::string_view input);
/// A FEN, then a move on each line.
bool chess_move(std::string_view input);
bool pgn(std::string_view input);
bool polyglot_book(std::string_view input);
bool opening_names(std::string_view input);
bool epd(std::string_view input);
bool cube_position(std::string_view input);
/// The key of some rules, then a position or an empty line, then a step on each line.
bool cube_action(std::string_view input);
bool rules_file(std::string_view input);
bool game_file(std::string_view input);
bool puzzle_file(std::string_view input);
bool rubik_facelets(std::string_view input);
/// A byte that gives the size and the reading of lower case, then a formula.
bool rubik_formula(std::string_view input);
bool rubik_state(std::string_view input);
bool rubik_solution(std::string_view input);
/// A WebSocket message on each line, from two people in turn, carried out at one table.
bool client_message(std::string_view input);
/// Lines of a Lichess event stream or game stream.
bool lichess_stream(std::string_view input);
/// What an ICS sends on one connection.
bool ics_stream(std::string_view input);
/// What a peer sends to the host of a TCP board.
bool tcp_board(std::string_view input);

inline void require(bool holds, const std::string& property) {
  if (!holds) throw std::logic_error("it should hold that " + property);
}

template <class T>
bool accepted(const Result<T>& result) {
  require(result || !result.error().message.empty(), "a refusal names its cause");
  return result.has_value();
}

/// For text that the product itself wrote.
template <class T>
T read_back(Result<T> result) {
  if (!result) require(false, "written text can be read, but: " + result.error().message);
  return std::move(*result);
}

}  // namespace sixfold::fuzz
