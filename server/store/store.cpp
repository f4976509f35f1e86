#include "server/store/store.hpp"

#include "server/runtime/secrets.hpp"
#include "server/store/heartbeat.hpp"
#include "server/store/reader.hpp"
#include "server/store/schema.hpp"
#include "server/store/writer.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t owner_id_length = 16;

/// Takes and reads the table with this id or, with none, every live table.
std::vector<StoredTable> take_tables(Database& database, const std::string& owner,
                                     std::optional<std::string_view> id) {
  // Taking waits for a former owner's commit that is still in flight, and bars any later one. Only
  // a statement that starts after it is sure to see every event.
  database.run(R"(
    update tables set owner = $2, epoch = epoch + 1
    where status in ('waiting', 'playing') and ($1::text is null or id = $1))",
               {id, owner});
  const auto rows = database.run(R"(
    select id, epoch, seq, body, coalesce(cause, '') from tables join events on table_id = id
    where id = $1 or ($1 is null and status in ('waiting', 'playing'))
    order by id, seq)",
                                 {id});

  std::vector<StoredTable> tables;
  for (const auto& row : rows) {
    if (tables.empty() || tables.back().id != row[0])
      tables.push_back({row[0], std::stoll(row[1])});
    tables.back().events.push_back({std::stoi(row[2]), row[3], row[4]});
  }
  return tables;
}

}  // namespace

struct Store::State {
  State(Loop& loop, Metrics& metrics, const std::string& address)
      : heartbeat(loop, address), reader(loop, address), writer(loop, metrics, address, owner) {}

  std::string owner = random_text(owner_id_length);  ///< New at each start.
  Heartbeat heartbeat;
  Reader reader;
  Writer writer;
};

Store::Store(Loop& loop, Metrics& metrics, const std::string& address)
    : state_(std::make_unique<State>(loop, metrics, address)) {
  migrate(state_->heartbeat.database());
}

Store::~Store() = default;

std::vector<StoredTable> Store::take_live_tables() {
  return take_tables(state_->heartbeat.database(), state_->owner, std::nullopt);
}

Time Store::last_up() const { return state_->heartbeat.last_up(); }

Time Store::last_served() {
  return std::stoll(state_->heartbeat.database().run("select last_up from uptime").at(0).at(0));
}

void Store::watch_availability(std::function<void(bool, Time)> handler) {
  state_->heartbeat.start(std::move(handler));
}

void Store::ping(OnAnswer<void> done) {
  if (!state_->heartbeat.available()) return state_->reader.refuse<void>(std::move(done));
  state_->reader.ask<void>([](Database& database) { database.run("select"); }, std::move(done));
}

bool Store::idle() const { return state_->writer.idle(); }

void Store::append(StoredTable more, std::string_view status, OnAppended done) {
  state_->writer.append(std::move(more), status, std::move(done));
}

void Store::take(TableId id, OnAnswer<StoredTable> done) {
  // Above all, a server that has lost the database to another must not take tables from it.
  if (!state_->heartbeat.available()) return state_->reader.refuse<StoredTable>(std::move(done));
  state_->reader.ask<StoredTable>(
      [owner = state_->owner, id = std::move(id)](Database& database) {
        auto found = take_tables(database, owner, id);
        return found.empty() ? StoredTable{id} : std::move(found.front());
      },
      std::move(done));
}

}  // namespace sixfold::server
