#include "server/seats/ai_seats.hpp"

#include "engine-core/table/timing.hpp"
#include "server/seats/pace.hpp"

namespace sixfold::server {
namespace {

constexpr Millis retry_pause = 1000;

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
  const Pace pace = pace_at(table, settings_, now());
  Question move(table, person_waits(table) ? Purpose::move : Purpose::exhibition, ai, 1, now());
  move.longest_thought = pace.longest_thought;
  const Ticket ticket =
      engines_.ask(std::move(move), [this, pace](const Question& question, const auto& answered) {
        if (!answered) return retry(question.table);
        answer(question, *answered, question.asked + pace.least);
      });
  turns_.emplace(table.id(), Turn{table.position_seq(), ticket, Timer(loop_)});
}

void AiSeats::answer(const Question& question, const Engines::Answer& given, Time earliest) {
  const SearchLine& best = given.found.search.lines.front();
  // Two engines may each believe themselves ahead, and would then never claim.
  const bool takes_draw = best.score <= 0 || question.purpose == Purpose::exhibition;
  Command command{.ai_seat = question.game->turn(), .body = command::Claim{question.seq}};
  const bool claims_now = takes_draw && question.game->claim();
  if (!claims_now) {
    command.body =
        command::Act{question.seq, best.actions.front(), given.engine.empty(), given.found.hurried};
  }
  const bool claims_next = takes_draw && !claims_now && opens_claim(*question.game, best);

  turns_.at(question.table)
      .pace.start(earliest - now(),
                  std::bind_front(&AiSeats::send, this, question.table, command, claims_next));
}

void AiSeats::send(const TableId& id, const Command& command, bool then_claim) {
  // A refusal means that the table has moved on, and its events start the next thought.
  directory_.execute(id, command,
                     [this, id = id, side = command.ai_seat, then_claim](const Result<Seq>& done) {
                       if (done && then_claim)
                         send(id, {.ai_seat = side, .body = command::Claim{*done}}, false);
                     });
}

void AiSeats::retry(const TableId& id) {
  turns_.at(id).pace.start(retry_pause, [this, id = id] {
    abandon(id);
    directory_.read(id, [this](const Result<const Table*>& table) {
      if (table && directory_.owns((*table)->id())) on_events(**table, {});
    });
  });
}

void AiSeats::abandon(const TableId& id) {
  if (const auto turn = turns_.extract(id)) engines_.withdraw(turn.mapped().ticket);
}

}  // namespace sixfold::server
