#include "engine-core/table/local_table.hpp"

#include <algorithm>

#include "engine-core/base/try.hpp"
#include "engine-core/game/replay.hpp"
#include "engine-core/table/ai_claim.hpp"
#include "engine-core/table/decide.hpp"
#include "engine-core/table/situation.hpp"

namespace sixfold {
namespace {

constexpr Time local_time = 0;

Account local_person(Side side) {
  return {.id = "side-" + std::to_string(side), .name = "At this screen"};
}

}  // namespace

LocalTable::LocalTable(event::Created created, std::span<const int> levels) {
  created.host = local_person(0);
  created.listed = false;
  append(std::move(created));
  for (std::size_t i = 0; i < table_.seats().size(); ++i) {
    const Side side = table_.seats()[i].side;
    const bool ai = i < levels.size() && levels[i] > 0;
    append(event::Seated{side, ai ? Occupant(Ai{levels[i]}) : local_person(side)});
  }
  advance(table_, local_time);
}

const Seat* LocalTable::own_seat() const {
  const game::Game& game = table_.game();
  Side from = game.turn();
  if (!table_.live()) from = game.steps().empty() ? 0 : game.steps().back().side;
  // Least is best: a person, in play, from the side to move on.
  const auto rank = [&](const Seat& seat) {
    const bool out = !game.in_play(seat.side);
    return std::tuple(seat.person() == nullptr, out, !out && seat.side < from);
  };
  const Seat& first = *std::ranges::min_element(table_.seats(), {}, rank);
  return first.person() != nullptr ? &first : nullptr;
}

Result<void> LocalTable::load(std::span<const std::string> steps, bool auto_claim) {
  const auto played = table_.game().steps();
  const auto [undone, added] = std::ranges::mismatch(played, steps, {}, &game::Step::action);
  if (undone != played.end()) append(event::TakenBack{static_cast<int>(played.end() - undone)});

  Result<void> loaded;
  const auto trial = table_.game().clone();
  for (const std::string& text : std::span(added, steps.end())) {
    loaded = game::replay(*trial, text).transform([&](const game::Step& step) {
      append(event::Stepped{step.side, step.action, step.notation});
    });
    if (!loaded) break;
  }
  set_auto_claim(auto_claim);
  return loaded;
}

Result<void> LocalTable::act(std::string action) {
  return send(own_seat(), command::Act{table_.seq(), std::move(action)});
}

Result<void> LocalTable::resign() { return send(own_seat(), command::Resign{}); }

Result<void> LocalTable::claim() { return send(own_seat(), command::Claim{table_.seq()}); }

Result<void> LocalTable::act_for_ai(std::string action, int score) {
  const Seat* mover = &table_.mover();
  const AiClaim claim = ai_claim(table_.game(), action, score, ai_only(table_.seats()));
  if (claim != AiClaim::instead_of_move) {
    TRY(send(mover, command::Act{table_.seq(), std::move(action)}));
  }
  if (claim == AiClaim::none || !table_.live()) return {};
  return send(mover, command::Claim{table_.seq()});
}

void LocalTable::set_auto_claim(bool enabled) {
  for (const Seat& seat : table_.seats()) {
    if (seat.auto_claim != enabled) append(event::AutoClaimSet{seat.side, enabled});
  }
  advance(table_, local_time);
}

bool LocalTable::can_stop() const {
  const auto has_in_play = [&](bool ai) {
    return std::ranges::any_of(table_.seats(), [&](const Seat& seat) {
      return (seat.ai() != nullptr) == ai && table_.game().in_play(seat.side);
    });
  };
  return !has_in_play(true) || !has_in_play(false);
}

Result<void> LocalTable::stop() {
  if (!can_stop()) return refuse(ErrorCode::not_allowed, "the AI plays on");
  TRY_ASSIGN(auto stopped, rule(table_, {game::Ruling::Kind::stop}, local_time));
  append(std::move(stopped));
  advance(table_, local_time);
  return {};
}

void LocalTable::undo() {
  if (!can_undo()) return;
  append(event::TakenBack{steps_to_undo()});
  advance(table_, local_time);
}

void LocalTable::append(EventBody body) {
  table_.apply({table_.seq() + 1, local_time, std::move(body)});
}

Result<void> LocalTable::send(const Seat* seat, CommandBody body) {
  Command command{.body = std::move(body)};
  if (seat != nullptr && seat->person() != nullptr) command.author = *seat->person();
  if (seat != nullptr && seat->ai() != nullptr) command.ai_seat = seat->side;
  return execute(table_, command, local_time).transform([](Seq /*last*/) {});
}

/// A claim is nobody's step, so it is undone together with the move that led to it.
int LocalTable::steps_to_undo() const {
  const auto steps = table_.game().steps();
  for (std::size_t count = 1; count <= steps.size(); ++count) {
    const game::Step& step = steps[steps.size() - count];
    const Seat* author = step.action == "stop" ? own_seat() : table_.seat(step.side);
    if (author != nullptr && author->person() != nullptr) return static_cast<int>(count);
  }
  return 0;
}

}  // namespace sixfold
