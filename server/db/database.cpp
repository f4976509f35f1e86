#include "server/db/database.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <libpq-fe.h>
#include <pqxx/pqxx>

namespace sixfold::server {
namespace {

pqxx::params values_of(pqxx::nontransaction& session,
                       const std::vector<Database::Parameter>& parameters) {
  pqxx::params values{session};
  for (const auto& each : parameters) std::visit([&](auto& value) { values.append(value); }, each);
  return values;
}

Database::Rows rows_of(const pqxx::result& result) {
  Database::Rows rows;
  rows.reserve(result.size());
  for (const auto row : result) {
    auto& fields = rows.emplace_back();
    fields.reserve(result.columns());
    for (const auto field : row) fields.emplace_back(field.view());
  }
  return rows;
}

}  // namespace

bool is_database_address(const std::string& address) {
  PQconninfoOption* options = PQconninfoParse(address.c_str(), nullptr);
  const bool parsed = options != nullptr;
  PQconninfoFree(options);
  return parsed;
}

bool is_outage(const std::exception& error) {
  // Classes of SQLSTATE.
  constexpr auto general = std::to_array<std::string_view>({
      "",    // No answer from the server.
      "08",  // The connection.
      "0A",  // A prepared statement that a migration has outdated.
      "25",  // A read-only transaction, as on a replica.
      "40",  // A deadlock.
      "42",  // A missing table or right.
      "53",  // No disk or memory.
      "55",  // A lock's timeout.
      "57",  // A shutdown, or a cancelled statement.
      "58",  // Input or output.
  });
  const auto* failure = dynamic_cast<const DatabaseError*>(&error);
  return failure != nullptr && std::ranges::contains(general, failure->state().substr(0, 2));
}

Database::Database(std::string address) : address_(std::move(address)) {}
Database::~Database() = default;

template <class Use>
auto Database::with_connection(const Use& use) {
  try {
    if (!connection_) connect();
    return use(*connection_);
  } catch (const pqxx::failure& error) {
    connection_.reset();
    prepared_.clear();
    throw DatabaseError(error.what(), error.sqlstate());
  }
}

Database::Rows Database::run(std::string_view sql, const std::vector<Parameter>& parameters) {
  return with_connection([&](pqxx::connection& connection) {
    pqxx::nontransaction session(connection);
    return rows_of(parameters.empty() ? session.exec(sql)
                                      : session.exec(sql, values_of(session, parameters)));
  });
}

Database::Rows Database::run_prepared(std::string_view sql,
                                      const std::vector<Parameter>& parameters) {
  return with_connection([&](pqxx::connection& connection) {
    auto known = prepared_.find(sql);
    if (known == prepared_.end()) {
      const std::string name = "statement_" + std::to_string(prepared_.size());
      connection.prepare(name, std::string(sql));
      known = prepared_.emplace(sql, name).first;
    }
    pqxx::nontransaction session(connection);
    return rows_of(session.exec(pqxx::prepped{known->second}, values_of(session, parameters)));
  });
}

void Database::listen(const std::string& channel) {
  with_connection([&](pqxx::connection& connection) {
    connection.listen(channel, [this](pqxx::notification heard) {
      heard_.emplace_back(std::string_view(heard.payload));
    });
  });
}

std::vector<std::string> Database::notifications(std::int64_t wait) {
  with_connection([&](pqxx::connection& connection) {
    if (heard_.empty()) connection.await_notification(wait / 1000, wait % 1000 * 1000);
  });
  return std::exchange(heard_, {});
}

void Database::connect() {
  // A network that goes silent must fail in seconds, not in TCP's quarter of an hour. The address
  // comes last, so whatever it sets wins.
  const std::array<const char*, 7> keys{"application_name",    "connect_timeout",
                                        "tcp_user_timeout",    "keepalives_idle",
                                        "keepalives_interval", "dbname"};
  const std::array<const char*, 7> values{"sixfold", "5", "10000", "5", "2", address_.c_str()};
  std::unique_ptr<PGconn, void (*)(PGconn*)> raw(PQconnectdbParams(keys.data(), values.data(), 1),
                                                 PQfinish);
  if (PQstatus(raw.get()) != CONNECTION_OK) throw DatabaseError(PQerrorMessage(raw.get()), "");
  connection_ =
      std::make_unique<pqxx::connection>(pqxx::connection::seize_raw_connection(raw.release()));

  // Commit-then-tell means nothing if the database's own default lets commits return early.
  // A statement that follows a lock must see what the lock's last holder has committed.
  // A node that freezes within a transaction must not keep its locks from the others.
  pqxx::nontransaction(*connection_).exec(R"(
    set client_encoding = 'UTF8';
    set client_min_messages = warning;
    set default_transaction_isolation = 'read committed';
    set idle_in_transaction_session_timeout = '10s';
    set jit = off;
    set tcp_keepalives_idle = 5;
    set tcp_keepalives_interval = 2;
    select set_config('synchronous_commit', 'on', false)
    where current_setting('synchronous_commit') = 'off')");
}

}  // namespace sixfold::server
