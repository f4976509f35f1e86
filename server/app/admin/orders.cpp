#include "server/app/admin/orders.hpp"

#include "engine-core/base/text.hpp"
#include "server/accounts/rows.hpp"
#include "server/db/schema.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::sql {
namespace {

/// The advisory lock that every running server has a share of.
constexpr const char* server_lock = "(hashtextextended('sixfold server', 0))";

std::vector<std::string> ids_in(const std::string& text) {
  const auto ids = words(text);
  return {ids.begin(), ids.end()};
}

}  // namespace

std::size_t schema_version(Database& database) {
  if (is_true(database.run("select to_regclass('migrations') is null")[0][0])) return 0;
  return std::stoul(database.run("select coalesce(max(version), 0) from migrations")[0][0]);
}

void refuse_newer(const std::string& what, std::size_t version) {
  if (version <= known_schema_version()) return;
  throw SetupError(what + " has schema version " + std::to_string(version) +
                   ", newer than this program's " + std::to_string(known_schema_version()) +
                   ". Use the release that wrote it");
}

bool keep_servers_out(Database& database) {
  return is_true(database.run("select pg_try_advisory_lock" + std::string(server_lock))[0][0]);
}

bool is_served(Database& database) {
  return !is_true(
      database.run("select pg_try_advisory_xact_lock" + std::string(server_lock))[0][0]);
}

Orders orders_after(Database& database, std::optional<std::int64_t> after) {
  const auto after_text = after.transform([](std::int64_t id) { return std::to_string(id); });
  const auto row = database.run(R"(
    select
      (select coalesce(max(id), 0) from operator_orders),
      (select string_agg(subject, ' ') from operator_orders
       where kind = 'end-sessions' and id > $1),
      (select string_agg(subject, ' ') from operator_orders o join tables t on t.id = subject
       where kind = 'end-table' and t.status in ('waiting', 'playing')),
      (select text from announcement where ends_at > now()),
      (select count(*) from reports where closed_at is null),
      (select max(version) from migrations))",
                                {after_text})[0];
  return {.last_id = std::stoll(row[0]),
          .accounts = ids_in(row[1]),
          .tables = ids_in(row[2]),
          .announcement = row[3].empty() ? std::nullopt : std::optional(row[3]),
          .open_reports = std::stoi(row[4]),
          .schema_version = std::stoul(row[5])};
}

void add_order(Database& database, const std::string& kind, const std::string& subject) {
  database.run("lock table operator_orders in exclusive mode");
  database.run("insert into operator_orders (kind, subject) values ($1, $2)", {kind, subject});
}

void order_end(Database& database, const std::string& table_id) {
  database.run("begin");
  add_order(database, "end-table", table_id);
  database.run("commit");
}

std::optional<std::string> table_status(Database& database, const std::string& id) {
  return first_field(database.run("select status from tables where id = $1", {id}));
}

void announce(Database& database, const std::optional<std::string>& text, int minutes) {
  database.run("update announcement set text = $1, ends_at = now() + make_interval(mins => $2)",
               {text, std::to_string(minutes)});
}

}  // namespace sixfold::server::sql
