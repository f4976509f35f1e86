#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <boost/json/object.hpp>

#include "engine-core/base/search.hpp"
#include "engine-core/game/analysis/chances.hpp"
#include "engine-core/game/analysis/marks.hpp"

namespace sixfold::analysis {

/// What a review has found so far: it turns each position's lines into chances, marks and reasons.
class Findings {
 public:
  Findings(const game::Game& game, std::size_t position_count);

  [[nodiscard]] std::size_t positions_done() const { return added_; }
  [[nodiscard]] std::size_t positions_left() const { return position_count_ - added_; }

  /// Adds the game's position. `lines` are the two best and that of the `next` step, or none if
  /// play has ended there. `network` is the chess network's static score.
  void add(const game::Game& game, std::span<const SearchLine> lines, const game::Step* next,
           std::optional<int> network);

  /// A position whose move has yet to be judged is left out.
  [[nodiscard]] std::string json() const;

  /// A played move, which waits for the next position's chances.
  struct Played {
    boost::json::object move;
    Decision decision;
    bool decides = false;  ///< There was a choice, and a rival.
    std::string reason_for;
    std::string reason_against;
  };

 private:
  void judge_played(const Chances& later);
  void write_last();

  std::vector<game::Side> seats_;
  bool calibrated_;
  std::size_t position_count_;
  std::size_t added_ = 0;
  std::string positions_;  ///< JSON objects, with commas between them.
  std::vector<Decision> decisions_;
  boost::json::object last_;  ///< The last position that was added.
  Chances last_chances_;
  std::optional<Played> played_;  ///< From there.
};

}  // namespace sixfold::analysis
