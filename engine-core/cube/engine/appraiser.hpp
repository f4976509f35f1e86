#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine-core/cube/engine/inputs.hpp"
#include "engine-core/cube/engine/tactics.hpp"
#include "engine-core/cube/engine/worths.hpp"

namespace sixfold::cube {

/// An action, with an estimate of the position after it.
struct Child {
  Worths worths;
  Action action;
  float score = 0;     ///< For the side that takes the action.
  bool sharp = false;  ///< A capture or a check, after which the estimate is least sure.
};

/// Evaluates all the children of a position at once, without playing their actions: points, the
/// hand-written terms, likely captures and mates, and one batch of the network.
class Appraiser {
 public:
  static constexpr int full_sight = edge - 1;

  /// How a near assembly is judged.
  enum class Threats {
    /// It counts once its side is next to move. A search that fears it sooner spends its turns on
    /// what a later side must do anyway, and wins far less often.
    searched,
    /// It counts at once, for players who do not look through the whole round. Their games would
    /// else go to whoever happens to assemble.
    estimated,
  };

  /// It follows `position` as that changes, and takes the sides' aims from how it stands now.
  /// Without a `network` it uses the hand-written terms alone. It notices attacks from up to
  /// `sight` cells away, and none at 0.
  Appraiser(Position& position, eval::CubeEvaluator* network, int sight = full_sight,
            Threats threats = Threats::searched);

  enum class Breadth { every_action, few_layer_turns };

  /// Of a game that is not over. They last until the next call of any member.
  std::span<const Child> children(Breadth breadth);

  /// Of the position itself, leaving out what is about to be captured.
  Worths worths();

  /// The points alone, with the cost of elimination and the worth of an assembly.
  [[nodiscard]] Worths earned() const;

  [[nodiscard]] const Aims& aims() const { return aims_; }

  /// What the last call gave the network, and by how much it multiplied each side's answer.
  [[nodiscard]] eval::CubeBatch batch() const;
  [[nodiscard]] const Worths& outlooks() const { return prospects_.outlooks; }
  [[nodiscard]] std::span<const eval::CubeScores> network_scores() const { return scores_; }

 private:
  void take_aims();
  void begin_batch(Side turn, bool next_round);
  void run_network();
  void add_network(std::size_t child, Worths& worths) const;
  void add_changes(std::span<const Input> changes, Side next, Worths& worths) const;
  void add_core_changes(Action action, Worths& worths) const;

  Position& position_;
  eval::CubeEvaluator* network_;
  Threats threats_;
  int origin_;  ///< Points are counted from here, so that a float holds them exactly.
  Aims aims_;
  std::optional<Tactics> tactics_;

  Prospects prospects_;  ///< Of the parent.
  Inputs parent_;
  Inputs changes_;
  std::vector<std::uint32_t> ends_;
  std::vector<eval::CubeScores> scores_;
  std::vector<Action> actions_;
  std::vector<Child> children_;
};

}  // namespace sixfold::cube
