#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "loadtest/client.hpp"
#include "loadtest/script.hpp"

namespace sixfold::load {

/// A few clients who play one scripted game after another, each at a new table. After a fault
/// they stop.
class Match {
 public:
  /// Where matches record what happens.
  struct Results {
    Faults& faults;
    Tally& tally;
    std::deque<Receipt>& receipts;
  };

  /// The first of the `members` take the seats, and the others watch.
  Match(Results results, std::vector<Client*> members, bool chat, const Script& first,
        ScriptPool& scripts);
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  /// A move is due. If the table is not ready for it, it waits, and its latency counts the wait.
  void move_at(Moment due);

  /// Whether each move follows the last at once.
  void set_flat_out(bool flat_out);

  /// One of the members says a line; or reconnects.
  void chat();
  void reconnect();

  /// Whether a game is on with no move due or on its way, or the match has stopped.
  [[nodiscard]] bool at_rest() const;

  [[nodiscard]] const std::string& table() const { return receipt_->table; }

 private:
  enum class Stage { creating, seating, ready, stepping, stopped };

  void create(const Script& script);
  void seat_everyone(std::string_view table);
  void on_event(std::size_t member, const Client::Event& event);
  void on_step(std::size_t member, std::string_view action);
  void proceed();
  void stop(std::string_view code);
  Client& someone() { return *members_[turns_++ % members_.size()]; }

  Results results_;
  std::vector<Client*> members_;
  bool chat_;
  ScriptPool& scripts_;
  const Script* script_ = nullptr;
  Receipt* receipt_ = nullptr;
  Stage stage_ = Stage::creating;
  std::vector<std::size_t> steps_seen_;  ///< By each member.
  std::size_t steps_sent_ = 0;
  int seats_pending_ = 0;   ///< Seats that have yet to hear of the start, or of the last step.
  std::deque<Moment> due_;  ///< The first is that of the move on its way, if one is.
  bool flat_out_ = false;
  std::size_t turns_ = 0;
};

}  // namespace sixfold::load
