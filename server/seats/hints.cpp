#include "server/seats/hints.hpp"

#include "engine-core/game/analysis/report.hpp"
#include "engine-core/table/decide.hpp"

namespace sixfold::server {

void Hints::ask(const TableId& id, const Account& asker, const HintRequest& request, OnHint done) {
  // With no id, the table cannot take it for the resend of another command and stay silent.
  Command command{.author = asker, .body = command::TakeHint{request.seq}};
  directory_.read(id, [this, command = std::move(command), request = request,
                       done = std::move(done)](const Result<const Table*>& found) mutable {
    const auto allowed =
        found.and_then([&](auto* table) { return check(*table, command, request); });
    if (!allowed) return done(std::unexpected(allowed.error()));

    const Table& table = **found;
    refuse_pending(table.id(), ErrorCode::stale, "you have asked for another hint since");
    const Ticket ticket =
        engines_.ask({table, Purpose::hint, Ai{max_level, request.engine}, request.lines, now()},
                     std::bind_front(&Hints::deliver, this));
    pending_.emplace(table.id(),
                     Pending{table.position_seq(), ticket, std::move(command), std::move(done)});
  });
}

void Hints::on_events(const Table& table, std::span<const Event> /*events*/) {
  const auto found = pending_.find(table.id());
  if (found == pending_.end() || (table.live() && found->second.seq == table.position_seq()))
    return;
  refuse_pending(table.id(), ErrorCode::stale, "the position has changed");
}

void Hints::on_lost(const TableId& id) {
  refuse_pending(id, ErrorCode::unavailable, "this server no longer holds the table");
}

Result<void> Hints::check(const Table& table, const Command& command,
                          const HintRequest& request) const {
  if (pending_.size() >= max_pending && !pending_.contains(table.id())) {
    return refuse(ErrorCode::limit_reached, "too many people are waiting for a hint");
  }
  return would_allow(table, command, now()).and_then([&] {
    return require_engine(offered_, request.engine, table.settings().rules);
  });
}

void Hints::deliver(const Question& question, const std::optional<Engines::Answer>& answer) {
  if (!answer) {
    return refuse_pending(question.table, ErrorCode::unavailable, "the engine cannot think now");
  }
  Pending pending = std::move(pending_.extract(question.table).mapped());
  Hint hint{answer->engine, analysis::report(*question.game, answer->found.search, openings_,
                                             answer->found.opinions)};
  directory_.execute(question.table, std::move(pending.command),
                     [hint = std::move(hint), done = std::move(pending.done)](auto told) mutable {
                       done(told.transform([&](Seq /*seq*/) { return std::move(hint); }));
                     });
}

void Hints::refuse_pending(const TableId& id, ErrorCode code, const std::string& message) {
  const auto pending = pending_.extract(id);
  if (!pending) return;
  engines_.withdraw(pending.mapped().ticket);
  pending.mapped().done(refuse(code, message));
}

}  // namespace sixfold::server
