#include "server/eventlog/log_encoder.hpp"

#include <algorithm>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/table/event_json.hpp"

namespace sixfold::server::eventlog {
namespace {

/// The object and the key at which an event of this type would name an account.
std::pair<boost::json::object&, const char*> place_of_account(boost::json::value& event) {
  if (event.at("type") == "seated") return {event.at("occupant").as_object(), "account"};
  return {event.as_object(), event.at("type") == "created" ? "host" : "account"};
}

/// What clients receive, without its account and what a record's head has.
std::string json_of(const Event& event) {
  boost::json::value body = to_json(event);
  const auto [holder, key] = place_of_account(body);
  holder.stable_erase(key);
  for (const char* known : {"was", "seq", "at", "excused_ms"}) body.as_object().stable_erase(known);
  return boost::json::serialize(body);
}

Participant participant_in(const Event& event) {
  Participant participant{event.seq, *account_in(event.body)};
  const auto* changed = std::get_if<event::AccountChanged>(&event.body);
  if (changed != nullptr && changed->was != changed->account.id) participant.was = changed->was;
  return participant;
}

Event event_of(const RecordHead& head, std::string_view json, const Participant& participant) {
  boost::json::value body = boost::json::parse(json);
  // Every event is offered an account. Those that name none pass over it.
  const Account account = participant.account.value_or(deleted_account());
  const auto [holder, key] = place_of_account(body);
  holder[key] = to_json(account);
  boost::json::object& fields = body.as_object();
  fields["was"] = participant.was.value_or(account.id);
  // A text that schema 11 stored has its own.
  fields.emplace("seq", head.seq);
  fields.emplace("at", head.at);
  fields.emplace("excused_ms", head.excused);
  return from_json<Event>(body);
}

}  // namespace

LogChange LogEncoder::encode(const Table& table, Seq after) {
  const std::span<const Event> events = table.events();
  LogChange change{.after = after, .last = table.seq()};
  for (const Event& event : events.subspan(after)) {
    if (account_in(event.body) != nullptr) change.participants.push_back(participant_in(event));
  }
  if (!table.live()) chunked_ = 0;
  if (!table.live() || !change.participants.empty() || authors_.empty()) {
    find_authors(events);
    tail_ = {};
    encoded_ = chunked_;
  }
  for (; encoded_ < change.last; ++encoded_) add(events[encoded_]);

  if (!table.live() || tail_.bytes().size() > max_tail_bytes) {
    change.chunk = std::exchange(tail_, {}).bytes();
    chunked_ = encoded_;
  }
  if (table.live()) change.tail = tail_.bytes();
  return change;
}

void LogEncoder::find_authors(std::span<const Event> events) {
  authors_.clear();
  for (const Event& event : events | std::views::reverse) {
    const Account* named = account_in(event.body);
    if (named != nullptr && !std::ranges::contains(authors_ | std::views::keys, named->id))
      authors_.emplace_back(named->id, event.seq);
  }
}

void LogEncoder::add(const Event& event) {
  RecordHead head{event.seq, event.at, event.excused};
  // The command of someone whom the table does not name, or no longer, leaves no trace.
  const std::string_view cause = event.cause;
  const std::size_t colon = cause.find(':');
  for (const auto& [id, seq] : authors_) {
    if (colon == std::string_view::npos || id != cause.substr(0, colon)) continue;
    head.author = seq;
    head.command = cause.substr(colon + 1);
  }
  if (const auto* step = std::get_if<event::Stepped>(&event.body)) return tail_.add(head, *step);
  tail_.add(head, json_of(event));
}

void decode(std::string run, std::span<const Participant> participants,
            std::vector<Event>& events) {
  const Participant nobody;
  const auto named_by = [&](Seq seq) {
    const auto found = std::ranges::find(participants, seq, &Participant::seq);
    return found != participants.end() ? &*found : &nobody;
  };
  for (RunReader reader(std::move(run)); reader.next();) {
    const RecordHead& head = reader.head();
    if (head.seq <= std::ssize(events)) continue;
    Event& event = events.emplace_back(
        reader.step() ? Event{head.seq, head.at, *reader.step(), {}, head.excused}
                      : event_of(head, reader.json(), *named_by(head.seq)));
    if (const auto& author = named_by(head.author)->account)
      event.cause.append(author->id).append(":").append(head.command);
  }
}

}  // namespace sixfold::server::eventlog
