#include <algorithm>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/fen.hpp"
#include "server/bridges/display.hpp"
#include "server/bridges/ics/reader.hpp"
#include "server/bridges/lichess/messages.hpp"
#include "server/bridges/tcp/board.hpp"
#include "tests/fuzz/targets.hpp"

namespace sixfold::fuzz {
namespace {

using namespace server::bridges;

void require_harmless(std::string_view text) {
  const std::string shown = printable(text);
  require(std::ranges::none_of(shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }) &&
              !shown.contains("\xC2\x9B"),
          "shown text has no control character");
}

/// The input's lines, which must be the same when it comes in pieces.
std::vector<Result<std::string>> lines_of(std::string_view input, std::size_t max_bytes) {
  const auto lines = Lines(max_bytes).feed(input);
  const std::size_t step = input.size() % 7 + 1;
  Lines splitter(max_bytes);
  std::vector<Result<std::string>> pieced;
  for (std::size_t at = 0; at < input.size(); at += step) {
    for (auto& line : splitter.feed(input.substr(at, step))) pieced.push_back(std::move(line));
  }
  const auto text = [](const Result<std::string>& line) { return line.value_or("\n"); };
  require(std::ranges::equal(lines, pieced, {}, text, text), "splitting changes no line");
  return lines;
}

}  // namespace

bool lichess_stream(std::string_view input) {
  std::optional<lichess::Game> game;
  bool all_read = true;
  for (const auto& line : lines_of(input, 1000)) {
    require_harmless(line.value_or(""));
    const auto json = parse_object(line.value_or(""), "a line");
    all_read = accepted(json) && all_read;
    if (!json) continue;
    const std::string type = View(*json)["type"].text();
    if (type.starts_with("challenge")) {
      all_read = accepted(lichess::read_challenge(View(*json)["challenge"])) && all_read;
    } else if (type == "gameStart" || type == "gameFinish") {
      all_read = accepted(lichess::read_id(View(*json)["game"])) && all_read;
    }
    if (type != "gameFull" && (type != "gameState" || !game)) continue;
    const auto next = type == "gameFull" ? lichess::read_game(*json, {.id = "us"})
                                         : lichess::read_state(*json, *game);
    all_read = accepted(next) && all_read;
    if (!next) continue;
    game = *next;
    const chess::Position& position = game->history.current();
    read_back(chess::parse_fen(chess::to_fen(position), position.variant()));
    require(game->us().left >= 0 && !(game->over() && game->our_turn()), "a state makes sense");
  }
  return all_read;
}

bool ics_stream(std::string_view input) {
  constexpr std::size_t step = 61;
  ics::Reader reader;
  bool all_read = true;
  for (std::size_t at = 0; at < input.size(); at += step) {
    for (const ics::Message& message : reader.feed(input.substr(at, step))) {
      all_read = all_read && !std::holds_alternative<Error>(message);
      if (const auto* text = std::get_if<std::string>(&message)) require_harmless(*text);
      const auto* board = std::get_if<ics::Style12>(&message);
      if (board == nullptr) continue;
      require(!diagram(board->squares, board->turn).empty(), "a board can be drawn");
      require(!board->position || squares_of(*board->position) == board->squares,
              "the position is the one that is drawn");
    }
  }
  return all_read;
}

bool tcp_board(std::string_view input) {
  const auto start = chess::parse_fen(chess::start_fen).value();
  tcp::Board host(true, {false, false}, start);
  bool all_read = true;
  for (const auto& line : lines_of(input, 200)) {
    const auto reaction = host.receive(line);
    all_read = all_read && reaction.fault.empty();
    if (reaction.fault.empty()) continue;
    tcp::Board peer(false, {true, true}, start);
    for (const auto answer : split(reaction.reply, '\n')) {
      require(peer.receive(std::string(answer)).reply.empty(), "a host's answer is not refused");
    }
    require(peer.history().current() == host.history().current(), "a refusal restores the peer");
  }
  for (const chess::Move move : host.history().moves()) {
    read_back(tcp::read_move(parse_object(tcp::move_line(move), "").value()));
  }
  return all_read;
}

}  // namespace sixfold::fuzz
