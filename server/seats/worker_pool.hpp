#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <thread>
#include <vector>

#include "server/runtime/async.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/work_queue.hpp"
#include "server/seats/job.hpp"
#include "server/seats/settings.hpp"

namespace sixfold::gpu {
class Farm;
}

namespace sixfold::server {

/// One worker's instance of an engine. It is made, used and destroyed on that worker's thread.
using Engine = std::move_only_function<Result<SearchResult>(const SearchJob&, const SearchLimits&,
                                                            const ai::Evaluators&)>;

/// The workers of one engine, each a thread with an instance of its own, and the jobs that wait for
/// them. An instance that fails is started anew. Every member is called on the loop.
class WorkerPool {
 public:
  /// The pause before a restart doubles from the one to the other, until a search succeeds.
  static constexpr Millis shortest_pause = 100;
  static constexpr Millis longest_pause = 30'000;

  /// Jobs wait this long for a first start, and are then left to another engine.
  static constexpr Millis longest_first_start = 1000;

  /// A job is late when it has waited for this part of its clock,
  static constexpr int waits_per_clock = 8;
  /// or when a worker has taken it but has not answered within this part.
  static constexpr int overruns_per_clock = 2;

  struct Plan {
    std::string name;
    int threads = 1;
    Millis max_search_time = 0;
    std::function<Result<Engine>(const std::stop_token&)> start_engine;
    gpu::Farm* farm = nullptr;  ///< Without one, each worker evaluates for itself.
    bool is_reserve = false;    ///< Its searches count as hurried, and are never too late.
  };

  WorkerPool(Loop& loop, Metrics& metrics, Plan plan);
  ~WorkerPool() { close(); }

  /// Tells the workers to end, and does not wait for them.
  void close();

  /// Gives `engine_failed` if the engine fails or is down, and `limit_reached` if the job's clock
  /// can wait no longer.
  Awaitable<JobResult> run(std::shared_ptr<const SearchJob> job);

  /// Ends `run` with this error, if the job is here.
  void withdraw(JobId id, const Error& why);

 private:
  /// Shared with the worker, which only reads it.
  struct Search {
    std::shared_ptr<const SearchJob> job;
    Time submitted = 0;
    Time started = 0;
    Millis allowed = 0;  ///< From `started`.
    std::atomic<bool> stop = false;
  };

  struct Pending {
    std::shared_ptr<Search> search;
    Completion<JobResult> done;  ///< Empty once the job is withdrawn.
    Timer late;
  };

  // On the workers.
  void work(const std::stop_token& closing);
  bool serve(Engine& engine);
  Result<JobResult> perform(Engine& engine, const Search& search) const;

  /// Whether any instance is up, or about to be for the first time.
  [[nodiscard]] bool working() const {
    return ready_ > 0 || (starting_ > 0 && first_start_.pending());
  }
  [[nodiscard]] Millis time_for(const SearchJob& job) const;
  void watch_clock(Pending& pending);
  void on_started(bool first, bool ready);
  void on_finished(const Search& search, Result<JobResult> result);
  void record(const Search& search, const JobResult& found);
  void dispatch();

  Loop& loop_;
  Metrics& metrics_;
  const Plan plan_;
  Schedule schedule_;
  Timer interruption_;
  Timer first_start_;
  std::map<JobId, Pending> pending_;
  std::size_t starting_;
  std::size_t ready_ = 0;
  WorkQueue<std::shared_ptr<Search>> handed_out_;  ///< Never more than there are workers ready.
  std::vector<std::jthread> threads_;
};

}  // namespace sixfold::server
