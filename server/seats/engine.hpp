#pragma once

#include <memory>

#include "server/seats/job.hpp"
#include "server/seats/settings.hpp"

namespace sixfold::server {

/// One worker's instance of an engine. It is made, used and destroyed on that worker's thread.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual Result<SearchResult> search(const SearchJob& job, const SearchLimits& limits,
                                      const ai::Evaluators& evaluators) = 0;
};

/// Hints come with neither the book nor variety, so that they have a score and are the best found.
Result<std::unique_ptr<Engine>> start_built_in(const chess::EngineOptions& options);

/// Starts a process of the engine, and waits until it is ready.
Result<std::unique_ptr<Engine>> start_outside(const OutsideEngine& engine,
                                              const std::stop_token& closing = {});

}  // namespace sixfold::server
