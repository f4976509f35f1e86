#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <thread>
#include <vector>

#include "server/runtime/loop.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/work_queue.hpp"
#include "server/seats/thinker.hpp"

namespace sixfold::gpu {
class Farm;
}

namespace sixfold::server {

/// What a thread has found out about a question.
struct Finding {
  SearchResult search;
  std::optional<chess::Opinions> opinions;  ///< For a hint in chess, if the pool has a farm.
  bool hurried = false;                     ///< A busy server gave it under half of its time.
};

/// The threads of one engine, each with a thinker of its own, and the questions that wait for them.
/// A thinker that fails is started anew. Every member is called on the loop.
class Pool {
 public:
  /// The pause before a restart doubles from the one to the other, until a search succeeds.
  static constexpr Millis shortest_pause = 100;
  static constexpr Millis longest_pause = 30'000;

  /// Questions wait this long for a first start, and are then left to another engine.
  static constexpr Millis longest_first_start = 1000;

  struct Plan {
    std::string name;
    int threads = 1;
    Millis longest_thought = 0;
    std::function<Result<std::unique_ptr<Thinker>>(const std::stop_token&)> start_thinker;
    gpu::Farm* farm = nullptr;  ///< Without one, each thread evaluates for itself.
    bool always_hurried = false;
  };

  /// Hears each question's end, unless it was withdrawn. Empty if the engine has failed.
  using OnDone = std::function<void(Ticket, std::optional<Finding>)>;

  Pool(Loop& loop, Metrics& metrics, Plan plan, OnDone on_done);
  ~Pool() { close(); }

  /// Tells the threads to end, and does not wait for them.
  void close();

  /// Whether any thinker is up, or about to be for the first time.
  [[nodiscard]] bool working() const {
    return ready_ > 0 || (starting_ > 0 && patience_.pending());
  }

  /// The pool must be working.
  void submit(Ticket ticket, std::shared_ptr<const Question> question);
  void withdraw(Ticket ticket);

  /// Whether a thread has taken the question.
  [[nodiscard]] bool runs(Ticket ticket) const { return schedule_.runs(ticket); }

 private:
  struct Job {
    Ticket ticket = 0;
    std::shared_ptr<const Question> question;
    Time submitted = 0;
    Time started = 0;
    Millis allowed = 0;  ///< The longest that it may think, from `started`.
    bool withdrawn = false;
    std::atomic<bool> stop = false;
  };

  // On the threads.
  void work(const std::stop_token& closing);
  bool serve(Thinker& thinker);
  Result<Finding> think(Thinker& thinker, const Job& job) const;
  static SearchLimits limits_for(const Job& job);

  [[nodiscard]] Millis time_for(const Question& question) const;
  void on_started(bool first, bool ready);
  void on_finished(const Job& job, Result<Finding> result);
  void record(const Job& job, const Finding& found);
  void dispatch();

  Loop& loop_;
  Metrics& metrics_;
  const Plan plan_;
  OnDone on_done_;
  Schedule schedule_;
  Timer interruption_;
  Timer patience_;
  std::map<Ticket, std::shared_ptr<Job>> jobs_;
  std::size_t starting_;
  std::size_t ready_ = 0;
  WorkQueue<std::shared_ptr<Job>> handed_out_;  ///< Never more than there are threads ready.
  std::vector<std::jthread> threads_;
};

}  // namespace sixfold::server
