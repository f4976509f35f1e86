#include "server/lobby/seek_pool.hpp"

#include <boost/json/value.hpp>

#include "engine-core/table/command_json.hpp"
#include "engine-core/table/event_json.hpp"
#include "engine-core/table/json_reading.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {

namespace json = boost::json;

SeekPool::SeekPool(Loop& loop, Relay& relay, Metrics& metrics, Doorway& doorway, Handlers handlers)
    : relay_(relay), metrics_(metrics), handlers_(std::move(handlers)), matching_(loop) {
  relay.on("seek.add", std::bind_front(&SeekPool::on_add, this));
  relay.on("seek.remove", std::bind_front(&SeekPool::on_remove, this));
  relay.on("seek.ended", [this](NodeId /*from*/, const json::value& message) {
    handlers_.ended(
        text_at(message, "account"), message.at("number").as_int64(),
        has_field(message, "table") ? std::optional(text_at(message, "table")) : std::nullopt);
  });
  relay.on("seek.block", [this](NodeId /*from*/, const json::value& message) {
    matchmaker_.block(text_at(message, "account"), text_at(message, "other"));
    handlers_.blocked(text_at(message, "account"), text_at(message, "other"));
  });
  relay.serve("seek.open", [&doorway](NodeId /*from*/, const json::value& question, auto reply) {
    doorway.execute(text_at(question, "table"), read_command(question.at("command")),
                    [reply = std::move(reply)](const Result<Seq>& opened) {
                      reply(opened ? json::value(json::object{}) : to_json(opened.error()));
                    });
  });
  relay.on_link([this](const Relay::LinkChange& change) { on_link(change.node); });
}

void SeekPool::add(const Seek& seek, Number number) {
  json::object message{{"account", to_json(seek.account)},
                       {"number", number},
                       {"table", to_json(seek.table)},
                       {"rating", seek.standing.rating},
                       {"blocked", array_of(seek.standing.blocked)},
                       {"fill_after_ms", seek.fill_after},
                       {"least", seek.rivals.least},
                       {"most", seek.rivals.most},
                       {"waited_ms", now() - seek.since}};
  if (seek.party) message["party"] = {{"code", seek.party->code}, {"size", seek.party->size}};
  relay_.send(keeper_ = relay_.eldest(), "seek.add", std::move(message));
}

void SeekPool::remove(const std::string& account_id, std::optional<Number> number) {
  json::object message{{"account", account_id}};
  if (number) message["number"] = *number;
  relay_.send(relay_.eldest(), "seek.remove", std::move(message));
}

void SeekPool::block(const std::string& account_id, const std::string& other_id) {
  const json::object message{{"account", account_id}, {"other", other_id}};
  relay_.send(relay_.self(), "seek.block", message);
  relay_.broadcast("seek.block", message);
}

void SeekPool::on_add(NodeId from, const json::value& message) {
  Seek seek{read_account(message.at("account")),
            {message.at("rating").to_number<double>(), texts_at(message, "blocked")},
            read_create(message.at("table")),
            message.at("fill_after_ms").as_int64(),
            {message.at("least").to_number<int>(), message.at("most").to_number<int>()},
            now() - message.at("waited_ms").as_int64()};
  if (has_field(message, "party")) {
    const json::value& party = message.at("party");
    seek.party = {text_at(party, "code"), int_at(party, "size")};
  }
  const Entry entry{from, message.at("number").as_int64(), seek.since};
  const Entry replaced = std::exchange(entries_[seek.account.id], entry);
  if (replaced.number != 0 && replaced.node != from) end(seek.account.id, replaced, std::nullopt);
  matchmaker_.add(std::move(seek));
  match_soon();
}

void SeekPool::on_remove(NodeId from, const json::value& message) {
  const auto found = entries_.find(text_at(message, "account"));
  if (found == entries_.end()) return;
  const auto& [account_id, entry] = *found;
  if (has_field(message, "number") &&
      (entry.node != from || entry.number != message.at("number").as_int64())) {
    return;
  }
  matchmaker_.remove(account_id);
  end(account_id, entry, std::nullopt);
  entries_.erase(found);
}

void SeekPool::on_link(NodeId node) {
  // Of two that start together, the younger may see the elder late.
  const bool outranked = node == relay_.eldest();
  std::erase_if(entries_, [&](const auto& each) {
    const bool dropped = each.second.node == node || outranked;
    if (dropped) matchmaker_.remove(each.first);
    return dropped;
  });
  if (node == keeper_ || relay_.eldest() != keeper_) handlers_.forgotten();
}

void SeekPool::match_soon() {
  if (matching_.pending() || matchmaker_.empty()) return;
  matching_.start(matching_interval, [this] {
    for (auto& table : matchmaker_.match(now(), random_number())) open(std::move(table));
    match_soon();
  });
}

void SeekPool::open(command::Create table) {
  constexpr double second = 1000;
  std::map<std::string, Entry> matched;
  for (const auto& [side, occupant] : table.seats) {
    const auto* person = std::get_if<Account>(&occupant);
    if (person == nullptr) continue;
    const Time since = (matched[person->id] = entries_.extract(person->id).mapped()).since;
    metrics_.observe(Metrics::Timing::matchmaking_wait,
                     static_cast<double>(now() - since) / second);
  }
  metrics_.count(Metrics::Counter::matches);

  const TableId id = random_text(table_id_length);
  const Account host = std::get<Account>(table.seats.front().occupant);
  const json::object question{
      {"table", id}, {"command", to_json(Command{.author = host, .body = std::move(table)})}};
  relay_.ask(matched.at(host.id).node, "seek.open", question,
             [this, id = id, matched](const json::value* answer) {
               const auto opened = read_verdict(answer) ? std::optional(id) : std::nullopt;
               for (const auto& [account_id, entry] : matched) end(account_id, entry, opened);
             });
}

void SeekPool::end(const std::string& account_id, const Entry& entry,
                   const std::optional<TableId>& table) {
  json::object message{{"account", account_id}, {"number", entry.number}};
  if (table) message["table"] = *table;
  relay_.send(entry.node, "seek.ended", std::move(message));
}

}  // namespace sixfold::server
