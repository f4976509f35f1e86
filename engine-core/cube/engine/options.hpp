#pragma once

#include <memory>
#include <string_view>

#include "engine-core/base/error.hpp"

namespace sixfold::eval {
class CubeEvaluator;
}

namespace sixfold::cube {

/// How to look ahead. `automatic` takes what wins matches under the game's laws.
enum class Method {
  automatic,
  best_reply,  ///< Alpha-beta in which one rival replies between two turns of the searching side.
  max_n,       ///< Monte Carlo tree search in which every side plays for itself.
  greedy,      ///< The action that leaves the best position, whatever the level.
  // Baseline strategies, to test laws against. The level's search chooses among what one allows.
  grab,       ///< The biggest piece that it can take, at any cost; else as `greedy`.
  stay_home,  ///< It never leaves its home face.
  snipe,      ///< It leaves its home face only to capture.
  sit,        ///< It fills the core as fast as it can, and then lets things be.
  spin,       ///< It turns a layer as soon as it may.
};

/// The hand-written terms alone, or with the network. `automatic` takes what wins matches.
enum class Evaluation { automatic, hand, network };

struct EngineOptions {
  Method method = Method::automatic;
  Evaluation evaluation = Evaluation::automatic;
  /// Runs the network. If null, the built-in one runs on the searching thread.
  std::shared_ptr<eval::CubeEvaluator> evaluator;
};

/// Sets `method` (auto, best-reply, max-n, greedy, grab, stay-home, snipe, sit, spin) or
/// `evaluation` (auto, hand, network).
Result<void> set_option(EngineOptions& options, std::string_view name, std::string_view value);

}  // namespace sixfold::cube
