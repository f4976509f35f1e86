#include "server/hosting/mirrors.hpp"

#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr Millis idle_time = 15'000;

/// Keeps a mirror whose holder is not known yet from asking the database without a break.
constexpr Millis closing_delay = 50;

/// Mirrors close in groups, so that a dead node's thousands do not fill the database's queue.
constexpr std::size_t closed_at_once = 200;

/// A holder that answers `unavailable` this often means it.
constexpr int max_failures = 3;

void log_fault(const TableId& id, std::string_view cause) {
  log::error("cannot follow another node's table", {{"table", id}, {"cause", cause}});
}

}  // namespace

Mirrors::Mirrors(Loop& loop, Relay& relay, Metrics& metrics, OnEvents on_events, OnClosed on_closed)
    : loop_(loop),
      relay_(relay),
      metrics_(metrics),
      on_events_(std::move(on_events)),
      on_closed_(std::move(on_closed)),
      closing_(loop) {
  relay.on<MirrorEvents>([this](NodeId from, const MirrorEvents& message) {
    if (Mirror* mirror = find(from, message.table)) take_events(*mirror, message);
  });
  relay.on<MirrorLost>([this](NodeId from, const MirrorLost& lost) {
    if (find(from, lost.table) != nullptr) close_soon(lost.table);
  });
  relay.on_link([this](const Relay::LinkChange& change) {
    for (const auto& [id, mirror] : mirrors_) {
      if (mirror.holder == change.node) close_soon(id);
    }
  });
}

Result<void> Mirrors::open(StoredTable stored) {
  const TableId id = stored.table.id();
  if (stored.damage) {
    log_fault(id, *stored.damage);
    return refuse(ErrorCode::unavailable, "this table cannot be read; the server's log says why");
  }
  mirrors_.emplace(id, Mirror{std::move(stored.table), *stored.holder});
  // The first read makes the holder send events from here on.
  submit(id, {.read = [](const auto& /*table*/) {}});
  return {};
}

void Mirrors::submit(const TableId& id, TableRequest request) {
  Mirror& mirror = mirrors_.at(id);
  if (!request.admit(mirror.waiting.size(), metrics_)) return;
  mirror.used = now();
  MirrorRequest asked{id, request.command, mirror.table.seq()};
  mirror.waiting.emplace(++last_number_, std::move(request));
  if (!broken_.contains(id)) spawn(loop_, forward(mirror.holder, last_number_, std::move(asked)));
}

Awaitable<> Mirrors::forward(NodeId holder, std::uint64_t number, MirrorRequest asked) {
  const auto answer = co_await relay_.ask(holder, asked);
  Mirror* mirror = find(holder, asked.table);
  if (mirror == nullptr || !mirror->waiting.contains(number)) co_return Result<void>();
  const bool unanswered = answer && !answer->has_value();
  if (unanswered || (!answer && answer.error().code == ErrorCode::unavailable)) {
    close_soon(asked.table);
    if (unanswered || ++mirror->waiting.at(number).failures < max_failures) {
      co_return Result<void>();  // It is sent again when the mirror has closed.
    }
  }

  TableRequest request = std::move(mirror->waiting.extract(number).mapped());
  if (!answer) {
    request.refuse(answer.error());
  } else if (request.command) {
    request.executed((*answer)->seq);
  } else {
    take_events(*mirror, **answer);
    request.read(&mirror->table);
  }
  co_return Result<void>();
}

void Mirrors::take_events(Mirror& mirror, const MirrorEvents& message) {
  Table& table = mirror.table;
  const Seq before = table.seq();
  try {
    for (const auto& each : message.events) {
      // Events beyond a gap come again, in the answer to the first read.
      if (each.at("seq") == table.seq() + 1) table.apply(from_json<Event>(each));
    }
    if (message.seq == table.seq()) table.excuse(message.excused);
  } catch (const std::exception& error) {
    log_fault(table.id(), error.what());
    close_soon(table.id());
  }
  if (table.seq() > before) on_events_(table, table.events().subspan(before));
}

TableRequests Mirrors::close(const TableId& id) {
  auto closed = mirrors_.extract(id);
  if (!closed) return {};
  broken_.erase(id);
  Mirror& mirror = closed.mapped();
  if (mirror.table.live()) relay_.send(mirror.holder, MirrorClosed{id});
  TableRequests requests;
  for (auto& [number, request] : mirror.waiting) requests.push_back(std::move(request));
  return requests;
}

void Mirrors::close_idle(const TableIds& kept) {
  std::vector<TableId> idle;
  for (const auto& [id, mirror] : mirrors_) {
    const bool wanted =
        mirror.table.live() && (kept.contains(id) || now() - mirror.used < idle_time);
    if (!wanted && mirror.waiting.empty()) idle.push_back(id);
  }
  for (const TableId& id : idle) close(id);
}

void Mirrors::close_soon(const TableId& id) {
  broken_.insert(id);
  if (closing_.pending()) return;
  closing_.start(closing_delay, [this] {
    for (std::size_t i = 0; i < closed_at_once && !broken_.empty(); ++i) {
      const TableId next = *broken_.begin();
      on_closed_(next, close(next));
    }
    if (!broken_.empty()) close_soon(*broken_.begin());
  });
}

Mirrors::Mirror* Mirrors::find(NodeId holder, const TableId& id) {
  const auto found = mirrors_.find(id);
  return found != mirrors_.end() && found->second.holder == holder ? &found->second : nullptr;
}

}  // namespace sixfold::server
