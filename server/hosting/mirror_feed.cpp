#include "server/hosting/mirror_feed.hpp"

#include <algorithm>

#include <boost/json/value.hpp>

#include "engine-core/table/command_json.hpp"
#include "engine-core/table/event_json.hpp"
#include "engine-core/table/json_reading.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

json::value news_of(const Table& table, std::span<const Event> events) {
  json::array list;
  for (const Event& event : events) list.push_back(to_json(event));
  return json::object{{"table", table.id()},
                      {"seq", table.seq()},
                      {"events", std::move(list)},
                      {"excused_ms", table.excused()}};
}

}  // namespace

MirrorFeed::MirrorFeed(Relay& relay, Directory& directory) : relay_(relay), directory_(directory) {
  relay.serve("table.read", std::bind_front(&MirrorFeed::read, this));
  relay.serve("table.execute", [this](NodeId /*from*/, const json::value& question, auto reply) {
    execute(question, std::move(reply));
  });
  relay.on("table.leave", [this](NodeId from, const json::value& message) {
    const auto found = mirrors_.find(text_at(message, "table"));
    if (found != mirrors_.end()) found->second.erase(from);
  });
  relay.on_link([this](const Relay::LinkChange& change) {
    for (auto& [id, nodes] : mirrors_) nodes.erase(change.node);
  });
}

void MirrorFeed::read(NodeId from, const json::value& question, Relay::Reply reply) {
  OnRead answer = [this, from, after = int_at(question, "after"),
                   reply = std::move(reply)](const Result<const Table*>& found) {
    if (!found) return reply(to_json(found.error()));
    const Table& table = **found;
    if (table.live()) mirrors_[table.id()].insert(from);
    reply(news_of(table, table.events().subspan(std::clamp(after, 0, table.seq()))));
  };
  directory_.submit(text_at(question, "table"), {.read = std::move(answer), .relayed = true});
}

void MirrorFeed::execute(const json::value& question, Relay::Reply reply) {
  OnExecuted answer = [reply = std::move(reply)](const Result<Seq>& result) {
    reply(result ? json::value(json::object{{"seq", *result}}) : to_json(result.error()));
  };
  directory_.submit(text_at(question, "table"), {.command = read_command(question.at("command")),
                                                 .executed = std::move(answer),
                                                 .relayed = true});
}

void MirrorFeed::on_events(const Table& table, std::span<const Event> events) {
  const auto found = mirrors_.find(table.id());
  if (found == mirrors_.end()) return;
  const json::value news = news_of(table, events);
  for (const NodeId node : found->second) relay_.send(node, "table.events", news);
  if (!table.live()) mirrors_.erase(found);
}

void MirrorFeed::on_lost(const TableId& id) {
  const auto lost = mirrors_.extract(id);
  if (!lost) return;
  for (const NodeId node : lost.mapped()) {
    relay_.send(node, "table.lost", json::object{{"table", id}});
  }
}

}  // namespace sixfold::server
