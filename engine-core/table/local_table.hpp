#pragma once

#include <span>
#include <string>

#include "engine-core/base/error.hpp"
#include "engine-core/table/command.hpp"
#include "engine-core/table/table.hpp"

namespace sixfold {

/// A table whose people all sit at one screen. Nobody has to be asked, so a stop or a take-back
/// happens at once. It has no clock, and its time stands still, so it never expires.
class LocalTable {
 public:
  /// `created` must start a game. `levels` has each seat's AI level, or 0 for a person.
  LocalTable(event::Created created, std::span<const int> levels);

  [[nodiscard]] const Table& table() const { return table_; }

  /// The seat of the person who is to move, or else of the next. Null if there are no people.
  [[nodiscard]] const Seat* own_seat() const;

  /// Makes these the game's steps. They are a record, so they may hold any ruling. If the rules
  /// refuse one, those before it stand.
  Result<void> load(std::span<const std::string> steps, bool auto_claim);

  // In the name of `own_seat`.
  Result<void> act(std::string action);
  Result<void> resign();
  Result<void> claim();

  /// Plays what a search has found for the AI seat that is to move.
  Result<void> act_for_ai(std::string action, int score);

  /// For every seat.
  void set_auto_claim(bool enabled);

  /// The AI does not stop while it has a person to play against.
  [[nodiscard]] bool can_stop() const;
  Result<void> stop();

  /// Takes back a person's latest step and all that followed, also the end of the game.
  [[nodiscard]] bool can_undo() const { return steps_to_undo() > 0; }
  void undo();

 private:
  void append(EventBody body);
  Result<void> send(const Seat* seat, CommandBody body);
  [[nodiscard]] int steps_to_undo() const;

  Table table_{"local"};
};

}  // namespace sixfold
