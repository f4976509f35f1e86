#include "server/lobby/reservations.hpp"

#include <limits>

#include <boost/json/value.hpp>

#include "engine-core/table/command_json.hpp"
#include "engine-core/table/json_reading.hpp"

namespace sixfold::server {

namespace json = boost::json;

Reservations::Reservations(Relay& relay, Quotas& quotas) : relay_(relay), quotas_(quotas) {
  relay.serve("lobby.reserve", std::bind_front(&Reservations::grant, this));
  // The news of what the command added was sent first, so the room is never counted as free.
  relay.on("lobby.release", [this](NodeId from, const json::value& message) {
    const auto ended = held_[from].extract(int_at(message, "ticket"));
    if (ended) quotas_.remove(ended.mapped().holder, ended.mapped().share);
  });
  relay.on_link([this](const Relay::LinkChange& change) {
    for (const auto& [ticket, held] : held_[change.node]) quotas_.remove(held.holder, held.share);
    held_.erase(change.node);
  });
}

void Reservations::reserve(const Holder& holder, Share share, OnReserved done) {
  const NodeId eldest = relay_.eldest();
  if (eldest == relay_.self()) {
    return done(quotas_.check(holder, share).transform([&] {
      quotas_.add(holder, share);
      return Task([this, holder = holder, share] { quotas_.remove(holder, share); });
    }));
  }

  last_ticket_ = last_ticket_ % std::numeric_limits<int>::max() + 1;
  const json::object question{{"ticket", last_ticket_},     {"host", holder.host_id},
                              {"origin", holder.origin},    {"tables", share.tables},
                              {"ai_seats", share.ai_seats}, {"ai_tables", share.ai_tables}};
  relay_.ask(eldest, "lobby.reserve", question,
             [this, eldest, ticket = last_ticket_, holder = holder, share,
              done = std::move(done)](const json::value* answer) mutable {
               Task release = [this, eldest, ticket] {
                 relay_.send(eldest, "lobby.release", json::object{{"ticket", ticket}});
               };
               if (answer != nullptr) {
                 return done(read_verdict(answer).transform([&] { return std::move(release); }));
               }
               release();
               reserve(holder, share, std::move(done));
             });
}

void Reservations::grant(NodeId from, const json::value& question, const Relay::Reply& reply) {
  const int ticket = int_at(question, "ticket");
  Held held{
      {text_at(question, "host"), text_at(question, "origin")},
      {int_at(question, "tables"), int_at(question, "ai_seats"), int_at(question, "ai_tables")}};
  const auto room = quotas_.check(held.holder, held.share);
  if (!room) return reply(to_json(room.error()));
  quotas_.add(held.holder, held.share);
  held_[from].emplace(ticket, std::move(held));
  reply(json::object{});
}

}  // namespace sixfold::server
