#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/tables/event.hpp"
#include "sixfold/game/game.hpp"

namespace sixfold::server {

enum class Status { waiting, playing, finished, closed };

/// The status as the protocol and the database write it.
std::string_view name(Status status);

struct Seat {
  Side side = 0;
  std::optional<Occupant> occupant;
  Millis clock = 0;  ///< As of the last step.
  bool auto_claim = false;

  [[nodiscard]] const Account* person() const {
    return occupant ? std::get_if<Account>(&*occupant) : nullptr;
  }
  [[nodiscard]] const Ai* ai() const { return occupant ? std::get_if<Ai>(&*occupant) : nullptr; }
};

/// A table's state: the fold of its events, and nothing else. Live play and recovery both build
/// it with `apply`. decide.hpp says which events come next.
class Table {
 public:
  explicit Table(TableId id) : id_(std::move(id)) {}

  /// Folds in the next event. Throws std::runtime_error if it cannot follow the others, which
  /// means that the log is damaged.
  void apply(Event event);

  [[nodiscard]] const TableId& id() const { return id_; }
  [[nodiscard]] std::span<const Event> events() const { return events_; }
  [[nodiscard]] Seq seq() const { return static_cast<Seq>(events_.size()); }
  [[nodiscard]] bool exists() const { return !events_.empty(); }

  /// Whether it exists, and is waiting or playing.
  [[nodiscard]] bool live() const;

  /// The last event caused by the command with this key.
  [[nodiscard]] std::optional<Seq> result_of(const std::string& key) const;

  // The rest need a table that exists.

  [[nodiscard]] const event::Created& settings() const;
  [[nodiscard]] Time created_at() const { return events_.front().at; }
  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] const game::Game& game() const { return *game_; }
  [[nodiscard]] std::span<const Seat> seats() const { return seats_; }

  /// Null if there is none.
  [[nodiscard]] const Seat* seat(Side side) const;
  [[nodiscard]] const Seat* seat_of(const Account& account) const;

  /// The event that made the position what it is. An action that answers an earlier one is stale.
  [[nodiscard]] Seq position_seq() const { return position_seq_; }

  /// What a side has left at this moment, never below 0. Empty with no clock.
  [[nodiscard]] std::optional<Millis> time_left(Side side, Time now) const;

  /// When the side to move runs out of time. Empty unless a clock is running.
  [[nodiscard]] std::optional<Time> flag_time() const;

 private:
  void fold(const event::Created& created, const Event& event);
  void fold(const event::Seated& seated, const Event& event);
  void fold(const event::Vacated& vacated, const Event& event);
  void fold(const event::Started& started, const Event& event);
  void fold(const event::Stepped& stepped, const Event& event);
  void fold(const event::AutoClaimSet& set, const Event& event);
  void fold(const event::Resumed& resumed, const Event& event);
  void fold(const event::Finished& finished, const Event& event);
  void fold(const event::Closed& closed, const Event& event);
  Seat& seat_to_change(Side side);

  TableId id_;
  std::vector<Event> events_;
  std::map<std::string, Seq> results_;
  std::unique_ptr<game::Game> game_;
  std::vector<Seat> seats_;
  Status status_ = Status::waiting;
  Seq position_seq_ = 0;
  Time running_since_ = 0;
};

}  // namespace sixfold::server
