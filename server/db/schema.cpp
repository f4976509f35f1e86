#include "server/db/schema.hpp"

#include <array>

#include "server/runtime/log.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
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

void require_fit(Database& database) {
  // In any other encoding, one event with a foreign letter could never be stored.
  const std::string fault = database.run(R"(
    select case
      when current_setting('server_version_num')::integer < 140000
        then 'is older than PostgreSQL 14'
      when current_setting('server_encoding') not in ('UTF8', 'SQL_ASCII')
        then 'has the encoding ' || current_setting('server_encoding') || ', and needs UTF8'
      when current_setting('transaction_read_only') = 'on' then 'is read-only'
      when has_schema_privilege(current_schema, 'create') is not true
        then 'does not let ' || current_user || ' create tables. Make that user its owner'
    end)")[0][0];
  if (!fault.empty()) throw SetupError("the database " + fault);
}

void migrate(Database& database) {
  require_fit(database);
  // The database's own timeouts suit requests, and would fail a long migration at every start.
  const auto latest = database.run(R"(
    begin;
    set local statement_timeout = 0;
    set local lock_timeout = 0;
    select pg_advisory_xact_lock(hashtextextended('sixfold migrations', 0));
    create table if not exists migrations (
      version integer primary key,
      name text not null,
      applied_at timestamptz not null default now());
    select coalesce(max(version), 0) from migrations)");

  const std::size_t version = std::stoul(latest.at(0).at(0));
  if (version > migrations.size()) {
    database.run("rollback");
    throw SetupError("the database has schema version " + std::to_string(version) +
                     ", and this server knows only " + std::to_string(migrations.size()) +
                     ". Run the newer release that wrote it");
  }
  for (std::size_t i = version; i < migrations.size(); ++i) {
    const auto& [name, sql] = migrations.at(i);
    log::info("applying a migration", {{"name", name}});
    database.run(sql);
    database.run("insert into migrations (version, name) values ($1, $2)",
                 {std::to_string(i + 1), name});
  }
  database.run("commit");
}

}  // namespace sixfold::server
