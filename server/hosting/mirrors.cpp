#include "server/hosting/mirrors.hpp"

#include <boost/json/value.hpp>

#include "engine-core/table/command_json.hpp"
#include "engine-core/table/event_json.hpp"
#include "engine-core/table/json_reading.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

constexpr Millis idle_time = 15'000;

/// Keeps a mirror whose holder is not known yet from asking the database without a break.
constexpr Millis closing_delay = 50;

/// Mirrors close in groups, so that a dead node's thousands do not fill the database's queue.
constexpr std::size_t closed_at_once = 200;

/// A holder that answers `unavailable` this often means it.
constexpr int max_failures = 3;

void log_fault(const TableId& id, const std::exception& error) {
  log::error("cannot follow another node's table", {{"table", id}, {"cause", error.what()}});
}

}  // namespace

Mirrors::Mirrors(Loop& loop, Relay& relay, Metrics& metrics, OnEvents on_events, OnClosed on_closed)
    : relay_(relay),
      metrics_(metrics),
      on_events_(std::move(on_events)),
      on_closed_(std::move(on_closed)),
      closing_(loop) {
  relay.on("table.events", [this](NodeId from, const json::value& message) {
    if (Mirror* mirror = find(from, message)) take_events(*mirror, message);
  });
  relay.on("table.lost", [this](NodeId from, const json::value& message) {
    if (const Mirror* mirror = find(from, message)) doubt(mirror->table.id());
  });
  relay.on_link([this](const Relay::LinkChange& change) {
    for (const auto& [id, mirror] : mirrors_) {
      if (mirror.holder == change.node) doubt(id);
    }
  });
}

Result<void> Mirrors::open(const StoredTable& stored) {
  Table table(stored.id);
  try {
    for (const StoredEvent& event : stored.events) table.apply(from_stored(event));
  } catch (const std::exception& error) {
    log_fault(stored.id, error);
    return refuse(ErrorCode::unavailable, "this table cannot be read; the server's log says why");
  }
  mirrors_.emplace(stored.id, Mirror{std::move(table), *stored.holder});
  // The first read makes the holder send events from here on.
  submit(stored.id, {.read = [](const auto& /*table*/) {}});
  return {};
}

void Mirrors::submit(const TableId& id, TableRequest request) {
  Mirror& mirror = mirrors_.at(id);
  if (!request.fits_behind(mirror.waiting.size())) {
    metrics_.count(Metrics::Counter::overflows, {"mailbox"});
    return request.refuse({ErrorCode::unavailable, "this table is too busy"});
  }
  const std::uint64_t number = ++last_number_;
  mirror.used = now();
  const auto& command = mirror.waiting.emplace(number, std::move(request)).first->second.command;
  if (doubted_.contains(id)) return;

  json::object question{{"table", id}};
  if (command) {
    question["command"] = to_json(*command);
  } else {
    question["after"] = mirror.table.seq();
  }
  relay_.ask(mirror.holder, command ? "table.execute" : "table.read", std::move(question),
             std::bind_front(&Mirrors::on_answer, this, id, number));
}

void Mirrors::on_answer(const TableId& id, std::uint64_t number, const json::value* answer) {
  const auto found = mirrors_.find(id);
  if (found == mirrors_.end() || !found->second.waiting.contains(number)) return;
  Mirror& mirror = found->second;
  const auto verdict = read_verdict(answer);
  const bool unavailable =
      !verdict && verdict.error().code == decltype(Error::code)(ErrorCode::unavailable);
  if (answer == nullptr || (unavailable && ++mirror.waiting.at(number).failures < max_failures)) {
    return doubt(id);
  }
  if (unavailable) doubt(id);

  TableRequest request = std::move(mirror.waiting.extract(number).mapped());
  if (!verdict) return request.refuse(verdict.error());
  if (request.command) return request.executed(int_at(*answer, "seq"));
  take_events(mirror, *answer);
  request.read(&mirror.table);
}

void Mirrors::take_events(Mirror& mirror, const json::value& message) {
  Table& table = mirror.table;
  const Seq before = table.seq();
  try {
    for (const json::value& each : message.at("events").as_array()) {
      // Events beyond a gap come again, in the answer to the first read.
      if (int_at(each, "seq") == table.seq() + 1) table.apply(read_event(each, ""));
    }
    if (int_at(message, "seq") == table.seq()) table.excuse(message.at("excused_ms").as_int64());
  } catch (const std::exception& error) {
    log_fault(table.id(), error);
    doubt(table.id());
  }
  if (table.seq() > before) on_events_(table, table.events().subspan(before));
}

TableRequests Mirrors::close(const TableId& id) {
  auto closed = mirrors_.extract(id);
  if (!closed) return {};
  doubted_.erase(id);
  Mirror& mirror = closed.mapped();
  if (mirror.table.live()) relay_.send(mirror.holder, "table.leave", json::object{{"table", id}});
  TableRequests requests;
  for (auto& [number, request] : mirror.waiting) requests.push_back(std::move(request));
  return requests;
}

void Mirrors::close_idle(const std::set<TableId>& kept) {
  std::vector<TableId> idle;
  for (const auto& [id, mirror] : mirrors_) {
    const bool wanted =
        mirror.table.live() && (kept.contains(id) || now() - mirror.used < idle_time);
    if (!wanted && mirror.waiting.empty()) idle.push_back(id);
  }
  for (const TableId& id : idle) close(id);
}

void Mirrors::doubt(const TableId& id) {
  doubted_.insert(id);
  if (closing_.pending()) return;
  closing_.start(closing_delay, [this] {
    for (std::size_t i = 0; i < closed_at_once && !doubted_.empty(); ++i) {
      const TableId next = *doubted_.begin();
      on_closed_(next, close(next));
    }
    if (!doubted_.empty()) doubt(*doubted_.begin());
  });
}

Mirrors::Mirror* Mirrors::find(NodeId holder, const json::value& message) {
  const auto found = mirrors_.find(text_at(message, "table"));
  return found != mirrors_.end() && found->second.holder == holder ? &found->second : nullptr;
}

}  // namespace sixfold::server
