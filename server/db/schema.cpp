#include "server/db/schema.hpp"

#include <array>

#include "server/runtime/log.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::db {
namespace {

struct Migration {
  std::string_view name;
  std::string_view sql;
};

/// The files of migrations/ in the order of their names. The first is version 1.
constexpr std::array migrations{
#include "migration_list.inc"
};

}  // namespace

std::size_t known_schema_version() { return migrations.size(); }

void require_fit(Connection& connection) {
  // In any other encoding, one event with a foreign letter could never be stored.
  const Field fault = connection.one<Field>(R"(
    select case
      when current_setting('server_version_num')::integer < 140000
        then 'is older than PostgreSQL 14'
      when current_setting('server_encoding') not in ('UTF8', 'SQL_ASCII')
        then 'has the encoding ' || current_setting('server_encoding') || ', and needs UTF8'
      when current_setting('transaction_read_only') = 'on' then 'is read-only'
      when has_schema_privilege(current_schema, 'create') is not true
        then 'does not let ' || current_user || ' create tables. Make that user its owner'
    end)");
  if (fault) throw SetupError("the database " + *fault);
}

void migrate(Connection& connection) {
  require_fit(connection);
  Transaction transaction(connection);
  // The database's own timeouts suit requests, and would fail a long migration at every start.
  connection.script(R"(
    set local statement_timeout = 0;
    set local lock_timeout = 0;
    select pg_advisory_xact_lock(hashtextextended('sixfold migrations', 0));
    create table if not exists migrations (
      version integer primary key,
      name text not null,
      applied_at timestamptz not null default now()))");

  const std::size_t version = schema_version(connection);
  refuse_newer("the database", version);
  for (std::size_t i = version; i < migrations.size(); ++i) {
    const auto& [name, sql] = migrations.at(i);
    log::info("applying a migration", {{"name", name}});
    connection.script(sql);
    connection.execute("insert into migrations (version, name) values ($1, $2)", i + 1, name);
  }
  transaction.commit();
}

std::size_t schema_version(Connection& connection) {
  if (connection.one<bool>("select to_regclass('migrations') is null")) return 0;
  return connection.one<std::size_t>("select coalesce(max(version), 0) from migrations");
}

void refuse_newer(const std::string& what, std::size_t version) {
  if (version <= migrations.size()) return;
  throw SetupError(std::format(
      "{} has schema version {}, newer than this program's {}. Use the release that wrote it", what,
      version, migrations.size()));
}

}  // namespace sixfold::server::db
