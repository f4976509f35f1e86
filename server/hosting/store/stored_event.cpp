#include "server/hosting/store/stored_event.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/table/event_json.hpp"

namespace sixfold::server {
namespace {

/// The object and the key at which an event of this type would name an account.
std::pair<boost::json::object&, const char*> place_of_account(boost::json::value& event) {
  if (event.at("type") == "seated") return {event.at("occupant").as_object(), "account"};
  return {event.as_object(), event.at("type") == "created" ? "host" : "account"};
}

}  // namespace

StoredEvent to_stored(const Event& event) {
  StoredEvent stored{.seq = event.seq, .cause = event.cause};
  boost::json::value body = to_json(event);
  if (const Account* account = account_in(event.body)) {
    stored.account = *account;
    const auto [holder, key] = place_of_account(body);
    holder.stable_erase(key);
  }
  if (const auto* changed = std::get_if<event::AccountChanged>(&event.body)) {
    if (changed->was != changed->account.id) stored.was = changed->was;
    body.as_object().stable_erase("was");
  }
  stored.text = boost::json::serialize(body);
  return stored;
}

Event from_stored(const StoredEvent& stored) {
  boost::json::value body = boost::json::parse(stored.text);
  // Any event but a move is offered an account. Those that name none pass over it.
  if (body.at("type") != "stepped") {
    const Account account = stored.account.value_or(deleted_account());
    const auto [holder, key] = place_of_account(body);
    holder[key] = to_json(account);
    body.as_object()["was"] = stored.was.value_or(account.id);
  }
  auto event = from_json<Event>(body);
  event.cause = stored.cause;
  return event;
}

std::optional<Table> sql::replay(db::Connection& connection, const TableId& id) {
  const auto events = connection.query<StoredEvent>(
      std::string(select_events) + "where table_id = $1 order by seq", id);
  if (events.empty()) return std::nullopt;
  Table table(id);
  for (const StoredEvent& event : events) table.apply(from_stored(event));
  return table;
}

}  // namespace sixfold::server
