#include "server/hosting/store/store.hpp"

#include "server/db/reader.hpp"
#include "server/hosting/relay/notifier.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/hosting/store/custody.hpp"
#include "server/hosting/store/heartbeat.hpp"
#include "server/hosting/store/writer.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

/// Replaying this many tables keeps the loop from its other work for some milliseconds.
constexpr std::size_t taken_at_once = 32;

}  // namespace

struct Store::State {
  struct Take {
    TableId id;
    Completion<StoredTable> done;
    bool alone = false;  ///< It has failed in a batch, perhaps for another table's fault.
  };

  State(Loop& loop, Metrics& metrics, const std::string& address, LeaseTerms terms)
      : counts(metrics),
        relay(loop, std::bind_front(&Notifier::send, &notifier)),
        heartbeat(loop, address, std::move(terms)),
        notifier(loop, metrics, address, heartbeat.channel(),
                 std::bind_front(&Relay::receive, &relay)),
        reader(loop, address),
        writer(loop, metrics, address) {
    reader.on_overflow([this] { count_overflow(); });
  }

  void count_overflow() const { counts.count(Metrics::Counter::overflows, {"tables"}); }

  [[nodiscard]] bool available() const { return serving && heartbeat.available(); }

  /// Asks in the name of the present lease. The answer is void if that has ended meanwhile.
  template <class T>
  void ask(std::function<T(Database&, NodeId)> query, Completion<T> done) {
    if (!available()) return reader.refuse<T>(std::move(done));
    const NodeId self = heartbeat.self();
    reader.ask<T>(
        [query = std::move(query), self](Database& database) { return query(database, self); },
        [this, self, done = std::move(done)](auto answer) mutable {
          if (self != heartbeat.self()) return done(unavailable());
          done(std::move(answer));
        });
  }

  /// Takes that gather while others are on their way share their queries.
  void take_next() {
    if (taking || takes.empty()) return;
    taking = true;
    std::vector<TableId> ids;
    std::vector<Take> batch;
    do {
      ids.push_back(takes.front().id);
      batch.push_back(std::move(takes.front()));
      takes.pop_front();
    } while (!takes.empty() && !batch.front().alone && batch.size() < taken_at_once);
    ask<std::vector<StoredTable>>(
        [ids = std::move(ids)](Database& database, NodeId self) {
          return sql::take_tables(database, self, ids);
        },
        [this, batch = std::move(batch)](auto tables) mutable {
          if (!tables && batch.size() > 1) {
            for (Take& each : batch) takes.push_front({each.id, std::move(each.done), true});
            batch.clear();
          }
          taking = false;
          take_next();
          for (std::size_t i = 0; i < batch.size(); ++i) {
            batch[i].done(tables.transform([&](auto& all) { return std::move(all[i]); }));
          }
        });
  }

  Metrics& counts;
  std::deque<Take> takes;
  log::Throttle refused_takes;  ///< For the reader's thread, once that is in use.
  bool taking = false;
  bool serving = true;
  Relay relay;
  Heartbeat heartbeat;
  Notifier notifier;
  Reader reader;
  Writer writer;
};

Store::Store(Loop& loop, Metrics& metrics, const std::string& address, LeaseTerms terms)
    : state_(std::make_unique<State>(loop, metrics, address, std::move(terms))) {}

Store::~Store() = default;

Relay& Store::relay() { return state_->relay; }

std::vector<StoredTable> Store::take_orphans() {
  return sql::take_orphans(state_->heartbeat.database(), state_->heartbeat.self(), std::nullopt,
                           state_->refused_takes);
}

std::vector<StoredSummary> Store::summaries() {
  return sql::summaries(state_->heartbeat.database());
}

void Store::start(Watch watch) {
  state_->heartbeat.start(
      std::move(watch.availability),
      [this, lapse = std::move(watch.lapse),
       self = state_->heartbeat.self()](auto& roster) mutable {
        if (std::exchange(self, roster.self) != roster.self) {
          log::warning("this node was taken for dead, and has lost its tables",
                       {{"node", std::to_string(self)}});
          state_->counts.count(Metrics::Counter::lease_failures);
          lapse();
        }
        state_->relay.set_roster(roster.self, roster.nodes);
      },
      [this] { return state_->writer.stalled(); });
}

void Store::take_orphans(int limit, Completion<std::vector<StoredTable>> done) {
  state_->ask<std::vector<StoredTable>>(
      [limit, &refusals = state_->refused_takes](Database& database, NodeId self) {
        return sql::take_orphans(database, self, limit, refusals);
      },
      std::move(done));
}

void Store::own_tables(Completion<std::vector<TableId>> done) {
  state_->ask<std::vector<TableId>>(sql::own_tables, std::move(done));
}

void Store::summaries(Completion<std::vector<StoredSummary>> done) {
  state_->reader.ask<std::vector<StoredSummary>>(sql::summaries, std::move(done));
}

void Store::ended_sessions(std::vector<SessionKey> sessions,
                           Completion<std::vector<SessionKey>> done) {
  state_->reader.ask<std::vector<SessionKey>>(
      [sessions = std::move(sessions)](Database& database) {
        return sql::ended_sessions(database, sessions);
      },
      std::move(done));
}

void Store::stop_serving() {
  state_->serving = false;
  state_->heartbeat.stop_serving();
}

void Store::end_lease(Completion<void> done) { state_->heartbeat.end_lease(std::move(done)); }

bool Store::available() const { return state_->available(); }

std::size_t Store::waiting() const { return state_->writer.waiting(); }

std::size_t Store::waiting_reads() const { return state_->takes.size() + state_->reader.waiting(); }

Time Store::last_up() const { return state_->heartbeat.last_up(); }

void Store::append(StoredTable more, std::string_view status, OnAppended done) {
  state_->writer.append(state_->heartbeat.self(), std::move(more), status, std::move(done));
}

void Store::take(TableId id, Completion<StoredTable> done) {
  if (state_->takes.size() >= 4 * Reader::max_waiting) {
    state_->count_overflow();
    return state_->reader.refuse<StoredTable>(std::move(done));
  }
  state_->takes.push_back({std::move(id), std::move(done)});
  state_->take_next();
}

}  // namespace sixfold::server
