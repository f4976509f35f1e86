#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine-core/cube/mcts/memory.hpp"
#include "engine-core/cube/mcts/tuning.hpp"

namespace sixfold::cube {

/// Monte Carlo tree search in which each side plays for its own team (max-n), by PUCT with the
/// policy as its prior. It never waits: `gather` lists leaves for the network, under virtual loss,
/// and `back_up` takes the answers.
class TreeSearch {
 public:
  struct Plan {
    std::vector<Action> actions;    ///< The legal ones to choose from. There is at least one.
    std::size_t lines = 1;          ///< How many are to be ranked with care.
    std::optional<Action> examine;  ///< One of the actions, which gets a share of the visits.
    /// How much a weaker player overrates each action, in points. Empty for none.
    std::function<float(Action)> noise;
    /// For self-play. It is given the root's edges by falling prior, and leaves those to search.
    /// Each of these gets a visit.
    std::function<void(std::vector<Edge>&)> sample;
    Tuning tuning;
  };

  /// An action of the searching side, with what is known of it.
  struct Choice {
    enum class Status { given_up, untried, tried, won };

    Action action;
    Status status = Status::untried;
    float rank = 0;  ///< Orders those of one status.
    float utility = 0;
    float lead = 0;
    Outlook outlook;
    NodeId node = no_node;
    bool lost = false;  ///< It may still be the best, by its points.
  };

  /// The position and the memory must outlive it. Between calls the position is as it was given.
  TreeSearch(Position& position, SearchMemory& memory, Plan plan);

  /// Starts up to `most` simulations, or just the root's evaluation at first. The batch may be
  /// empty, if they all met the cache or the end of the game.
  eval::CubeBatch gather(std::size_t most);
  /// Ends the simulations of the last batch.
  void back_up();

  /// Counts the root's evaluation, and none that an earlier search made.
  [[nodiscard]] std::uint64_t simulations() const { return simulations_; }
  [[nodiscard]] std::size_t action_count() const { return plan_.actions.size(); }
  [[nodiscard]] int deepest() const { return deepest_; }
  /// Whether more simulations could change nothing, or have no room.
  [[nodiscard]] bool exhausted() const;

  /// Best first. These need the root's evaluation.
  [[nodiscard]] std::vector<Choice> choices() const;
  /// The most visited actions after it.
  [[nodiscard]] std::vector<Action> line_after(const Choice& choice) const;

 private:
  struct Request {
    NodeId node;
    Standing standing;
    std::optional<std::size_t> slot;  ///< In the batch. Empty if the node has its answer.
  };

  bool simulate();
  Edge* select(const Node& node);
  Edge* select_at_root();
  NodeId open(NodeId parent, Edge& edge);
  void request(NodeId id, bool with_policy);
  void take_answer(const Request& request);
  void set_root_edges();
  void solve(Node& node) const;
  void update(NodeId id);
  [[nodiscard]] bool wins(const Node& node) const;
  [[nodiscard]] bool gives_up(const Node& node) const;
  void set_utility(Node& node) const;
  [[nodiscard]] float utility(Side side, const Outlook& outlook) const {
    return utilities_[side].dot(outlook);
  }

  Position& position_;
  Tree& tree_;
  EvaluationCache& cache_;
  Plan plan_;
  PerSide<Outlook> utilities_;
  std::uint64_t simulations_ = 0;
  int deepest_ = 0;
  std::size_t must_open_ = 0;  ///< Of the root's edges.

  std::vector<Request> requests_;
  eval::CubeBuffers buffers_;
  std::vector<Action> actions_;  ///< For each move of the batch.
  std::vector<Action> legal_;
  std::vector<Edge> edges_;
};

}  // namespace sixfold::cube
