#pragma once

#include <atomic>
#include <string>
#include <thread>
#include <vector>

#include "loadtest/client.hpp"

namespace sixfold::load {

/// Spectators of one table. They have a thread of their own, as they would have machines of their
/// own, so that reading for them does not hold up the clients that are being timed.
class Spectators {
 public:
  Spectators(const std::vector<Target>& targets, const std::vector<std::string>& cookies,
             const std::string& table, std::size_t most_steps);
  ~Spectators() { stop(); }

  /// How many steps every spectator has heard of.
  [[nodiscard]] std::size_t steps_heard() const { return steps_heard_; }

  /// When the last spectator heard of a step, which must be one of those.
  [[nodiscard]] Moment heard_at(std::size_t step) const { return heard_at_.at(step); }

  /// Stops the thread, and returns what went wrong.
  const Faults& stop();

 private:
  Network network_;
  ClientGroup group_;
  std::vector<std::size_t> listeners_;  ///< For each step, how many have heard of it.
  std::vector<Moment> heard_at_;
  std::atomic<std::size_t> steps_heard_ = 0;
  bool stopped_ = false;
  std::jthread thread_;
};

}  // namespace sixfold::load
