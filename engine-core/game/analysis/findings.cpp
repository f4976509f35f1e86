#include "engine-core/game/analysis/findings.hpp"

#include <algorithm>

#include <boost/json/serialize.hpp>

#include "engine-core/chess/score.hpp"
#include "engine-core/game/analysis/chances_json.hpp"
#include "engine-core/game/analysis/reasons.hpp"

namespace sixfold::analysis {
namespace {

namespace json = boost::json;

/// A line, with what its first action leads to.
struct Candidate {
  const SearchLine& line;
  std::string notation;
  Chances chances;
  double chance = 0;     ///< The mover's.
  bool obvious = false;  ///< It takes the piece that has just captured.
};

bool takes_back(const game::Game& after) {
  const std::size_t steps = after.steps().size();
  if (steps < 2) return false;
  const game::ActionView previous = after.step_view(steps - 2);
  const game::ActionView last = after.step_view(steps - 1);
  return previous.capture && last.capture &&
         std::ranges::contains(previous.arrows, last.arrows.front().to, &game::Arrow::to);
}

/// `scratch` is a copy of the game, and is left as it was.
Candidate candidate(const game::Game& game, game::Game& scratch, const SearchLine& line) {
  Candidate found{line, scratch.play(line.actions.front())->notation};
  found.chances = scratch.outcome() ? final_chances(scratch) : chances_after(game, line);
  found.chance = rounded(found.chances.sides[game.turn() - 1]);
  found.obvious = takes_back(scratch);
  scratch.undo();
  return found;
}

json::object move_json(const Candidate& move) {
  json::object out{{"action", move.line.actions.front()},
                   {"notation", move.notation},
                   {"score", move.line.score},
                   {"chance", move.chance}};
  if (move.line.mate) out["mate"] = *move.line.mate;
  return out;
}

json::object with_reason(json::object move, const std::string& reason) {
  if (!reason.empty()) move["reason"] = reason;
  return move;
}

int teams_in_play(const game::Game& game) {
  const auto in_play = [&](game::Side side) { return game.in_play(side); };
  return static_cast<int>(
      std::ranges::count_if(game::teams_of(game.setup().sides),
                            [&](const auto& team) { return std::ranges::any_of(team, in_play); }));
}

/// In hundredths of a point, of the side to move over its best rival.
int final_lead(const game::Game& game) {
  int own = 0;
  int rival = 0;
  for (const game::SideView& seat : game.view().sides) {
    if (seat.side == game.turn()) {
      own = seat.points;
    } else if (!game::allied(game.setup().sides, seat.side, game.turn())) {
      rival = std::max(rival, seat.points);
    }
  }
  constexpr int largest = 1'000'000;
  return 100 * std::clamp(own - rival, -largest, largest);
}

/// Of a position where play has ended, which in chess may be at a draw that nobody has claimed.
Chances write_ending(const game::Game& game, json::object& out) {
  const auto outcome = game.outcome();
  if (game.setup().rules.family == game::Family::cube) {
    out["score"] = final_lead(game);
  } else if (outcome && outcome->reason == game::EndReason::checkmate) {
    out["score"] = -chess::mate_score;
    out["mate"] = 0;
  } else {
    out["score"] = 0;
  }
  return outcome ? final_chances(game) : chances_after(game, {.score = 0});
}

Findings::Played examine(const game::Game& game, game::Game& scratch,
                         std::span<const SearchLine> lines, const Candidate& best,
                         const std::string& action, std::size_t step) {
  const auto line = std::ranges::find(lines, action, [](auto& each) { return each.actions[0]; });
  const Candidate played = candidate(game, scratch, *line);
  Decision decision{.step = step,
                    .side = game.turn(),
                    .teams = teams_in_play(game),
                    .chance = best.chance,
                    .loss = rounded(std::max(best.chance - played.chance, 0.0)),
                    .best = line == lines.begin()};
  const bool decides = lines.size() > 1 && decision.teams > 1;
  if (decides && decision.best && !played.obvious) {
    decision.gain = rounded(best.chance - candidate(game, scratch, lines[1]).chance);
  }
  const bool faulted = decides && mark_of(decision) >= Mark::inaccuracy;
  return {move_json(played), decision, decides, reason_for(game, *line),
          faulted ? reason_against(game, *line, best.line) : ""};
}

}  // namespace

Findings::Findings(const game::Game& game, std::size_t position_count)
    : seats_(game.seats()), calibrated_(is_calibrated(game)), position_count_(position_count) {}

void Findings::add(const game::Game& game, std::span<const SearchLine> lines,
                   const game::Step* next, std::optional<int> network) {
  json::object out{{"side", game.turn()}};
  if (network) out["network"] = *network;
  Chances chances;
  std::optional<Played> played;
  if (lines.empty()) {
    chances = write_ending(game, out);
  } else {
    const auto scratch = game.clone();
    const Candidate best = candidate(game, *scratch, lines.front());
    chances = best.chances;
    out["score"] = best.line.score;
    if (best.line.mate) out["mate"] = *best.line.mate;
    out["best"] = with_reason(move_json(best), reason_for(game, best.line));
    if (next != nullptr && next->ruling) {
      out["ruling"] = next->action;
    } else if (next != nullptr) {
      played = examine(game, *scratch, lines, best, next->action, added_);
    }
  }
  out["chances"] = sides_json(chances);

  if (played_) judge_played(chances);
  last_ = std::move(out);
  last_chances_ = chances;
  played_ = std::move(played);
  ++added_;
  if (!played_) write_last();
}

void Findings::judge_played(const Chances& later) {
  auto& [move, foreseen, decides, reason_for, reason_against] = *played_;
  Decision decision = with_hindsight(foreseen, later.sides[foreseen.side - 1]);
  for (std::size_t i = 0; i < later.sides.size(); ++i) {
    decision.swing =
        std::max(decision.swing, rounded(std::abs(later.sides[i] - last_chances_.sides[i])));
  }
  if (decides) decisions_.push_back(decision);

  const std::optional<Mark> mark = decides ? mark_of(decision) : std::nullopt;
  if (decision.loss < foreseen.loss) move["chance"] = rounded(decision.chance - decision.loss);
  move["loss"] = decision.loss;
  if (mark) move["mark"] = name(*mark);
  if (mark == Mark::great) move["gain"] = decision.gain;
  last_["played"] =
      with_reason(std::move(move), mark >= Mark::inaccuracy ? reason_against : reason_for);
  write_last();
}

void Findings::write_last() {
  positions_.append(positions_.empty() ? "" : ",").append(json::serialize(last_));
}

std::string Findings::json() const {
  json::array sides;
  for (const game::Side side : seats_) {
    json::object seat{{"side", side}};
    if (const auto percent = accuracy(decisions_, side)) seat["accuracy"] = *percent;
    sides.push_back(std::move(seat));
  }
  const std::vector<std::size_t> turns = turning_points(decisions_);
  std::string text =
      json::serialize(json::object{{"calibrated", calibrated_},
                                   {"position_count", position_count_},
                                   {"sides", std::move(sides)},
                                   {"turning_points", json::array(turns.begin(), turns.end())}});
  text.pop_back();
  return text + R"(,"positions":[)" + positions_ + "]}";
}

}  // namespace sixfold::analysis
