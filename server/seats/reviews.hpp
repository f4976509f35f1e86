#pragma once

#include <atomic>
#include <string>
#include <thread>

#include "server/runtime/loop.hpp"
#include "server/runtime/unavailable.hpp"
#include "server/runtime/work_queue.hpp"
#include "sixfold/chess/history.hpp"
#include "sixfold/gpu/farm.hpp"

namespace sixfold::server {

/// Reviews whole chess games on a thread of its own, as analysis on the farm.
class Reviews {
 public:
  /// Past this many, or when the farm's queue is full, a review is unavailable.
  static constexpr std::size_t max_waiting = 32;

  Reviews(Loop& loop, gpu::Farm& farm);
  ~Reviews();

  /// The answer is JSON.
  void ask(chess::History game, OnAnswer<std::string> done);

 private:
  struct Job {
    chess::History game;
    OnAnswer<std::string> done;
  };

  void work();

  Loop& loop_;
  gpu::Farm& farm_;
  std::atomic<bool> closing_ = false;
  WorkQueue<Job> jobs_;
  std::jthread thread_;
};

}  // namespace sixfold::server
