#pragma once

#include <memory>

#include "engine-core/game/ai/player.hpp"
#include "server/seats/question.hpp"
#include "server/seats/settings.hpp"

namespace sixfold::server {

/// What one thread of a pool thinks with. It is made, used and destroyed on that thread.
class Thinker {
 public:
  virtual ~Thinker() = default;

  virtual Result<SearchResult> think(const Question& question, const SearchLimits& limits,
                                     const ai::Evaluators& evaluators) = 0;
};

/// Hints come with neither the book nor variety, so that they have a score and are the best found.
Result<std::unique_ptr<Thinker>> start_built_in(const chess::EngineOptions& options);

/// Starts a process of the engine, and waits until it is ready.
Result<std::unique_ptr<Thinker>> start_outside(const OutsideEngine& engine,
                                               const std::stop_token& closing = {});

}  // namespace sixfold::server
