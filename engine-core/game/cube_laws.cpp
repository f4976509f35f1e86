#include "engine-core/game/cube_laws.hpp"

#include <algorithm>

namespace sixfold::game {
namespace {

using cube::Position;
using cube::Profile;
using std::to_string;

std::string counted(int count, const std::string& noun) {
  return to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string scoring(const Profile& profile, int core_points) {
  if (profile.mechanisms.convergence) {
    const auto [least, most] = std::ranges::minmax(profile.points);
    const std::string prize = least == most ? to_string(most) + " for" : "the value of";
    return "Score 1 a turn for each of your pieces on its target" +
           (most > 0 ? ", plus " + prize + " any rival that you land on." : ".");
  }
  if (core_points == 0) return "Score the value of each piece that you capture.";
  return "Score what you capture, plus 1 a turn for each of your pieces in the core" +
         (core_points < cube::slot_count ? " (" + to_string(core_points) + " at most)." : ".");
}

std::string fate_of_pieces(const Profile& profile) {
  const cube::Mechanisms& mechanisms = profile.mechanisms;
  if (mechanisms.convergence) {
    return "In the core pieces stack, and only the top one moves or holds the target; outside it a "
           "captured piece goes home.";
  }
  const std::string reward =
      profile.mate_points > 0 ? "scores " + to_string(profile.mate_points) + " and " : "";
  return "A mate " + reward +
         (mechanisms.retreat ? "only sends the king home." : "takes the whole army off the board.");
}

std::string ending(const Position& position) {
  std::string text = "There is no goal: play for as long as you like";
  if (position.goal() != cube::no_goal) {
    text = "When a round ends with anyone at " + to_string(position.goal()) +
           " points, the highest score wins";
  } else if (position.round_limit() != cube::no_round_limit) {
    text = "The highest score after round " + to_string(position.round_limit()) + " wins";
  }
  if (const int anchors = position.profile().anchors_to_win; anchors > 0) {
    text += ", but holding " + counted(anchors, "target") + " as your turn begins wins at once";
  }
  return text + '.';
}

}  // namespace

std::vector<std::string> laws_in_brief(const Position& position) {
  const Profile& profile = position.profile();
  std::vector sentences{scoring(profile, position.lineup().core_points), fate_of_pieces(profile),
                        ending(position)};
  if (position.teams().any()) {
    sentences.emplace_back("Allies share their points, and never capture or check each other.");
  }
  if (profile.mechanisms.linked_armies) {
    sentences.emplace_back("Your three armies make each move together, and score as one.");
  }
  if (profile.layer_turns > 0) {
    const int cost = profile.layer_turn_cost;
    sentences.push_back("In place of a move you may turn a whole layer" +
                        (cost > 0 ? " at a cost of " + counted(cost, "point") : "") + ", " +
                        (profile.layer_turns == 1 ? "once" : counted(profile.layer_turns, "time")) +
                        " in a game.");
  }
  return sentences;
}

}  // namespace sixfold::game
