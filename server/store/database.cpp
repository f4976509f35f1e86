#include "server/store/database.hpp"

#include <array>

#include <libpq-fe.h>
#include <pqxx/pqxx>

namespace sixfold::server {

bool is_database_address(const std::string& address) {
  PQconninfoOption* options = PQconninfoParse(address.c_str(), nullptr);
  const bool parsed = options != nullptr;
  PQconninfoFree(options);
  return parsed;
}

Database::Database(std::string address) : address_(std::move(address)) {}
Database::~Database() = default;

Database::Rows Database::run(std::string_view sql, const std::vector<Parameter>& parameters) {
  try {
    if (!connection_) connect();
    pqxx::nontransaction session(*connection_);
    pqxx::params values{session};
    for (const auto& each : parameters)
      std::visit([&](auto& value) { values.append(value); }, each);

    Rows rows;
    for (const auto row : parameters.empty() ? session.exec(sql) : session.exec(sql, values)) {
      auto& fields = rows.emplace_back();
      for (const auto field : row) fields.emplace_back(field.view());
    }
    return rows;
  } catch (const pqxx::failure& error) {
    connection_.reset();
    throw DatabaseError(error.what(), error.sqlstate());
  }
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
  pqxx::nontransaction(*connection_).exec(R"(
    set client_encoding = 'UTF8';
    set client_min_messages = warning;
    set tcp_keepalives_idle = 5;
    set tcp_keepalives_interval = 2;
    select set_config('synchronous_commit', 'on', false)
    where current_setting('synchronous_commit') = 'off')");
}

}  // namespace sixfold::server
