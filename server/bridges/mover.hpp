#pragma once

#include "engine-core/base/search.hpp"
#include "engine-core/chess/history.hpp"
#include "server/runtime/async.hpp"

namespace sixfold::server::bridges {

/// A program that plays in place of a person.
class Mover {
 public:
  struct Choice {
    chess::Move move;
    int score = 0;  ///< For the side that moves.
  };

  virtual ~Mover() = default;

  /// Stops any search under way. There must be a legal move.
  virtual Awaitable<Choice> choose(chess::History history, std::optional<SearchClock> clock) = 0;

  /// Ends the search. The coroutine that awaits it is destroyed, and never resumed.
  virtual void stop() = 0;
};

}  // namespace sixfold::server::bridges
