#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine-core/chess/history.hpp"
#include "server/bridges/json.hpp"

namespace sixfold::server::bridges::tcp {

constexpr std::size_t max_line_bytes = 4096;

// The lines that an end sends, each with its LF.
std::string fen_line(const chess::Position& position);
std::string move_line(chess::Move move);
std::string error_line(std::string_view message);

/// The move of a `move_line`, in UCI, and not yet checked against a position.
Result<std::string> read_move(View json);

/// One end's copy of the game, with no socket inside. The host's is the truth: it answers each
/// refusal, made or received, with its position, so the two cannot stay apart.
class Board {
 public:
  /// What a line has led to.
  struct Reaction {
    std::string reply;
    std::string fault;  ///< For the person at this end.
    bool changed = false;
  };

  /// `ours` says, by colour, which sides move at this end.
  Board(bool host, std::array<bool, 2> ours, const chess::Position& start)
      : host_(host), ours_(ours), history_(start) {}

  Reaction receive(const Result<std::string>& line);

  /// A move of this end, in any notation. Returns the line to send.
  Result<std::string> play(std::string_view text);

  void reset(const chess::Position& start) { history_ = chess::History(start); }

  [[nodiscard]] const chess::History& history() const { return history_; }
  [[nodiscard]] bool over() const { return history_.ending().has_value(); }
  [[nodiscard]] bool our_turn() const { return !over() && ours_[history_.current().turn()]; }

  /// Such as "1-0 (checkmate)". The game must be over.
  [[nodiscard]] std::string result_text() const;

 private:
  Result<chess::Move> advance(std::string_view text, bool ours);

  // Each says whether the position has changed.
  Result<bool> take_message(View json);
  Result<bool> take(const chess::Position& position);

  [[nodiscard]] std::string correction() const;

  bool host_;
  std::array<bool, 2> ours_;
  chess::History history_;
};

}  // namespace sixfold::server::bridges::tcp
