#include "server/hosting/mirror_feed.hpp"

#include <algorithm>

namespace sixfold::server {
namespace {

MirrorEvents events_after(const Table& table, Seq after) {
  MirrorEvents message{.table = table.id(), .seq = table.seq(), .excused = table.excused()};
  for (const Event& event : table.events().subspan(after)) message.events.push_back(to_json(event));
  return message;
}

}  // namespace

MirrorFeed::MirrorFeed(Relay& relay, Directory& directory) : relay_(relay), directory_(directory) {
  directory.add_observer(*this);
  relay.serve<MirrorRequest>(std::bind_front(&MirrorFeed::serve, this));
  relay.on<MirrorClosed>([this](NodeId from, const MirrorClosed& closed) {
    const auto found = mirrors_.find(closed.table);
    if (found != mirrors_.end()) found->second.erase(from);
  });
  relay.on_link([this](const Relay::LinkChange& change) {
    for (auto& [id, nodes] : mirrors_) nodes.erase(change.node);
  });
}

Awaitable<MirrorEvents> MirrorFeed::serve(NodeId from, MirrorRequest request) {
  constexpr auto relayed = Directory::From::other_node;
  if (request.command) {
    CO_TRY_ASSIGN(const Seq seq,
                  co_await directory_.execute(request.table, *std::move(request.command), relayed));
    co_return MirrorEvents{.seq = seq};
  }
  CO_TRY_ASSIGN(const Table* table, co_await directory_.read(request.table, relayed));
  if (table->live()) mirrors_[table->id()].insert(from);
  co_return events_after(*table, std::clamp(request.after, 0, table->seq()));
}

void MirrorFeed::on_events(const Table& table, std::span<const Event> events) {
  const auto found = mirrors_.find(table.id());
  if (found == mirrors_.end()) return;
  const MirrorEvents message = events_after(table, events.front().seq - 1);
  for (const NodeId node : found->second) relay_.send(node, message);
  if (!table.live()) mirrors_.erase(found);
}

void MirrorFeed::on_lost(const TableId& id) {
  const auto lost = mirrors_.extract(id);
  if (!lost) return;
  for (const NodeId node : lost.mapped()) relay_.send(node, MirrorLost{id});
}

}  // namespace sixfold::server
