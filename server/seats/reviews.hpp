#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <thread>

#include "engine-core/chess/history.hpp"
#include "gpu/farm.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/work_queue.hpp"

namespace sixfold::server {

/// Reviews whole chess games on a thread of its own, as analysis on the farm. After each batch it
/// turns to the review with the least left to do, so a long game holds up no shorter one.
class Reviews {
 public:
  /// Past this many the longest is unavailable, as is any review when the farm's queue is full.
  static constexpr std::size_t max_waiting = 32;

  Reviews(Loop& loop, gpu::Farm& farm);
  ~Reviews();

  /// The answer is JSON.
  Awaitable<std::string> ask(chess::History game);

 private:
  struct Job;

  void wait(std::shared_ptr<Job> job);
  void start_next();
  void on_advanced(std::shared_ptr<Job> job, bool evaluated);
  void work();

  Loop& loop_;
  gpu::Farm& farm_;
  std::multimap<std::size_t, std::shared_ptr<Job>> waiting_;  ///< By the positions left.
  bool busy_ = false;
  std::atomic<bool> closing_ = false;
  WorkQueue<std::shared_ptr<Job>> handed_out_;  ///< One at most.
  std::jthread thread_;
};

}  // namespace sixfold::server
