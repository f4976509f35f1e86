#include "server/lobby/reservations.hpp"

#include <limits>

#include <boost/json/value.hpp>

#include "server/tables/command_json.hpp"
#include "server/tables/json_reading.hpp"

namespace sixfold::server {

namespace json = boost::json;

Reservations::Reservations(Relay& relay, Lobby& lobby) : relay_(relay), lobby_(lobby) {
  relay.serve("lobby.reserve", std::bind_front(&Reservations::grant, this));
  // The news of what the command added was sent first, so the room is never counted as free.
  relay.on("lobby.release", [this](NodeId from, const json::value& message) {
    const auto ended = held_[from].extract(int_at(message, "ticket"));
    if (ended) lobby_.release(ended.mapped().host_id, ended.mapped().share);
  });
  relay.on_link([this](const Relay::LinkChange& change) {
    for (const auto& [ticket, held] : held_[change.node]) lobby_.release(held.host_id, held.share);
    held_.erase(change.node);
  });
}

void Reservations::reserve(const std::string& host_id, Lobby::Share share, OnReserved done) {
  const NodeId eldest = relay_.eldest();
  if (eldest == relay_.self()) {
    return done(lobby_.reserve(host_id, share).transform([&] {
      return Task([this, host_id = host_id, share] { lobby_.release(host_id, share); });
    }));
  }

  last_ticket_ = last_ticket_ % std::numeric_limits<int>::max() + 1;
  const json::object question{{"ticket", last_ticket_},
                              {"host", host_id},
                              {"tables", share.tables},
                              {"ai_seats", share.ai_seats},
                              {"ai_tables", share.ai_tables}};
  relay_.ask(eldest, "lobby.reserve", question,
             [this, eldest, ticket = last_ticket_, host_id = host_id, share,
              done = std::move(done)](const json::value* answer) mutable {
               Task release = [this, eldest, ticket] {
                 relay_.send(eldest, "lobby.release", json::object{{"ticket", ticket}});
               };
               if (answer != nullptr) {
                 return done(read_verdict(answer).transform([&] { return std::move(release); }));
               }
               release();
               reserve(host_id, share, std::move(done));
             });
}

void Reservations::grant(NodeId from, const json::value& question, const Relay::Reply& reply) {
  const int ticket = int_at(question, "ticket");
  Held held{
      text_at(question, "host"),
      {int_at(question, "tables"), int_at(question, "ai_seats"), int_at(question, "ai_tables")}};
  const auto room = lobby_.reserve(held.host_id, held.share);
  if (!room) return reply(to_json(room.error()));
  held_[from].emplace(ticket, std::move(held));
  reply(json::object{});
}

}  // namespace sixfold::server
