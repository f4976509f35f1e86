#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <thread>
#include <vector>

#include "server/runtime/work_queue.hpp"
#include "server/tables/directory.hpp"
#include "sixfold/ai/player.hpp"

namespace sixfold::server {

/// How long the AI that is to move at this table may think, given the top level's time.
Millis thinking_time(const Table& table, Millis longest, Time now);

/// Plays every AI seat. Like any client it follows stored events and sends commands, which the
/// table can refuse. Searches share a fixed number of threads, and think less when others wait.
class AiSeats final : public TableObserver {
 public:
  AiSeats(Loop& loop, Directory& directory, int threads, Millis longest_thought);
  ~AiSeats() override;

  [[nodiscard]] std::size_t thinking() const { return turns_.size(); }

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override { abandon(id); }

 private:
  /// One position to answer. A thread only reads it.
  struct Thought {
    TableId table;
    Seq seq = 0;
    std::unique_ptr<const game::Game> game;
    int level = 0;
    Time began = 0;
    Millis time = 0;
    std::atomic<bool> cancelled = false;
  };

  struct Turn {
    std::shared_ptr<Thought> thought;
    Timer pace;
  };

  void think_until_closed();
  void answer(const Thought& thought, const SearchLine& best);
  void abandon(const TableId& id);

  Loop& loop_;
  Directory& directory_;
  std::size_t thread_count_;
  Millis longest_thought_;
  std::map<TableId, Turn> turns_;
  WorkQueue<std::shared_ptr<Thought>> queue_;  ///< One per live table, and cancelled ones.
  std::vector<std::jthread> threads_;
};

}  // namespace sixfold::server
