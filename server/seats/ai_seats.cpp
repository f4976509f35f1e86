#include "server/seats/ai_seats.hpp"

#include <algorithm>

#include "server/tables/timing.hpp"

namespace sixfold::server {
namespace {

/// An answer that comes sooner is held back, so that people can follow five AI seats in a row,
constexpr Millis readable_pace = 400;
/// but never for more than this part of its clock.
constexpr int paces_per_clock = 100;

constexpr Millis retry_pause = 1000;

Purpose purpose_at(const Table& table) {
  const bool person_waits = std::ranges::any_of(table.seats(), [&](const Seat& seat) {
    return !seat.ai_level() && table.game().in_play(seat.side);
  });
  return person_waits ? Purpose::move : Purpose::exhibition;
}

/// The engine counts such a move as a draw, so the rival must not get the chance to play on.
bool opens_claim(const game::Game& game, const SearchLine& line) {
  if (game.setup().rules.family != game::Family::chess) return false;
  const auto after = game.clone();
  return after->play(line.actions.front()) && after->claim();
}

}  // namespace

void AiSeats::on_events(const Table& table, std::span<const Event> events) {
  // A table that has just been loaded is charged for the outage until it resumes.
  const bool resumed =
      !events.empty() && std::holds_alternative<event::Resumed>(events.back().body);
  const bool to_move = table.status() == Status::playing && table.mover().ai_level() &&
                       time_left(table, table.game().turn(), now()) != 0;
  const auto current = turns_.find(table.id());
  if (to_move && !resumed && current != turns_.end() &&
      current->second.seq == table.position_seq()) {
    return;
  }
  abandon(table.id());
  if (!to_move) return;

  const Seat& seat = table.mover();
  const Ai ai = seat.ai() != nullptr ? *seat.ai() : Ai{*seat.ai_level()};
  const Ticket ticket = engines_.ask({table, purpose_at(table), ai, 1, now()},
                                     [this](const Question& question, const auto& answered) {
                                       if (!answered) return retry(question.table);
                                       answer(question, answered->found.search.lines.front());
                                     });
  turns_.emplace(table.id(), Turn{table.position_seq(), ticket, Timer(loop_)});
}

void AiSeats::answer(const Question& question, const SearchLine& best) {
  // Two engines may each believe themselves ahead, and would then never claim.
  const bool takes_draw = best.score <= 0 || question.purpose == Purpose::exhibition;
  Command command{.ai_seat = question.game->turn(), .body = command::Claim{question.seq}};
  const bool claims_now = takes_draw && question.game->claim();
  if (!claims_now) command.body = command::Act{question.seq, best.actions.front()};
  const bool claims_next = takes_draw && !claims_now && opens_claim(*question.game, best);

  Millis pace = std::min(readable_pace, longest_thought_);
  if (question.clock) pace = std::min(pace, question.clock->left_ms / paces_per_clock);
  turns_.at(question.table)
      .pace.start(question.asked + pace - now(),
                  std::bind_front(&AiSeats::send, this, question.table, command, claims_next));
}

void AiSeats::send(const TableId& id, const Command& command, bool then_claim) {
  // A refusal means that the table has moved on, and its events start the next thought.
  directory_.execute(
      id, command, [this, id = id, side = command.ai_seat, then_claim](const Refusable<Seq>& done) {
        if (done && then_claim) send(id, {.ai_seat = side, .body = command::Claim{*done}}, false);
      });
}

void AiSeats::retry(const TableId& id) {
  turns_.at(id).pace.start(retry_pause, [this, id = id] {
    abandon(id);
    directory_.read(id, [this](const Refusable<const Table*>& table) {
      if (table && directory_.owns((*table)->id())) on_events(**table, {});
    });
  });
}

void AiSeats::abandon(const TableId& id) {
  if (const auto turn = turns_.extract(id)) engines_.withdraw(turn.mapped().ticket);
}

}  // namespace sixfold::server
