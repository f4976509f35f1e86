#include "server/db/connection.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <libpq-fe.h>
#include <pqxx/pqxx>

namespace sixfold::server::db {
namespace {

Reply reply_of(const pqxx::result& result) {
  Reply reply{.rows = static_cast<std::size_t>(result.affected_rows()),
              .columns = static_cast<std::size_t>(result.columns()),
              .fields = {}};
  reply.fields.reserve(reply.rows * reply.columns);
  for (const auto row : result) {
    for (const auto field : row)
      reply.fields.push_back(field.is_null() ? Field() : Field(field.view()));
  }
  return reply;
}

}  // namespace

std::vector<Field> array_elements(const std::string& text) {
  const pqxx::array<Field> array(text, pqxx::encoding_group::ascii_safe);
  return {array.begin(), array.end()};
}

Binary unescape(const std::string& bytea) {
  const auto bytes = pqxx::from_string<pqxx::bytes>(bytea);
  return {{reinterpret_cast<const char*>(bytes.data()), bytes.size()}};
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
  const auto* failure = dynamic_cast<const Failure*>(&error);
  return failure != nullptr && std::ranges::contains(general, failure->state().substr(0, 2));
}

std::optional<std::string> try_twice(const std::function<void()>& work) {
  for (bool last_try = false;; last_try = true) {
    try {
      work();
      return std::nullopt;
    } catch (const std::exception& error) {
      if (last_try) return error.what();
    }
  }
}

Connection::Connection(std::string address, std::string settings)
    : address_(std::move(address)), settings_(std::move(settings)) {}
Connection::~Connection() = default;

template <class Use>
auto Connection::with_connection(const Use& use) {
  try {
    if (!connection_) connect();
    return use(*connection_);
  } catch (const pqxx::failure& error) {
    connection_.reset();
    throw Failure(error.what(), error.sqlstate());
  }
}

Reply Connection::script(std::string_view sql) {
  return with_connection([&](pqxx::connection& connection) {
    return reply_of(pqxx::nontransaction(connection).exec(sql));
  });
}

Reply Connection::send(std::string_view sql, const std::vector<Parameter>& parameters) {
  return with_connection([&](pqxx::connection& connection) {
    auto known = prepared_.find(sql);
    if (known == prepared_.end()) {
      const std::string name = "statement_" + std::to_string(prepared_.size());
      connection.prepare(name, std::string(sql));
      known = prepared_.emplace(sql, name).first;
    }
    pqxx::nontransaction session(connection);
    pqxx::params values{session};
    const auto append = [&]<class Value>(const Value& value) {
      if constexpr (std::same_as<Value, Binary>) {
        values.append(pqxx::binary_cast(value.bytes));
      } else {
        values.append(value);
      }
    };
    for (const auto& each : parameters) std::visit(append, each);
    return reply_of(session.exec(pqxx::prepped{known->second}, values));
  });
}

void Connection::listen(const std::string& channel) {
  with_connection([&](pqxx::connection& connection) {
    connection.listen(channel, [this](pqxx::notification heard) {
      heard_.emplace_back(std::string_view(heard.payload));
    });
  });
}

std::vector<std::string> Connection::notifications(Millis wait) {
  with_connection([&](pqxx::connection& connection) {
    if (heard_.empty()) connection.await_notification(wait / 1000, wait % 1000 * 1000);
  });
  return std::exchange(heard_, {});
}

void Connection::connect() {
  prepared_.clear();

  // A network that goes silent must fail in seconds, not in TCP's quarter of an hour. The address
  // comes last, so whatever it sets wins.
  const std::array<const char*, 7> keys{"application_name",    "connect_timeout",
                                        "tcp_user_timeout",    "keepalives_idle",
                                        "keepalives_interval", "dbname"};
  const std::array<const char*, 7> values{"sixfold", "5", "10000", "5", "2", address_.c_str()};
  std::unique_ptr<PGconn, void (*)(PGconn*)> raw(PQconnectdbParams(keys.data(), values.data(), 1),
                                                 PQfinish);
  if (PQstatus(raw.get()) != CONNECTION_OK) throw Failure(PQerrorMessage(raw.get()), "");
  connection_ =
      std::make_unique<pqxx::connection>(pqxx::connection::seize_raw_connection(raw.release()));

  // Commit-then-tell means nothing if the database's own default lets commits return early.
  // A statement that follows a lock must see what the lock's last holder has committed.
  // A node that freezes within a transaction must not keep its locks from the others.
  pqxx::nontransaction(*connection_)
      .exec(R"(
    set bytea_output = hex;
    set client_encoding = 'UTF8';
    set client_min_messages = warning;
    set default_transaction_isolation = 'read committed';
    set idle_in_transaction_session_timeout = '10s';
    set jit = off;
    set random_page_cost = 1.1;
    set tcp_keepalives_idle = 5;
    set tcp_keepalives_interval = 2;
    select set_config('synchronous_commit', 'on', false)
    where current_setting('synchronous_commit') = 'off';)" +
            settings_);
}

Transaction::Transaction(Connection& connection) : connection_(connection) {
  connection_.script("begin");
}

Transaction::~Transaction() {
  try {
    if (open_ && connection_.connection_) connection_.script("rollback");
  } catch (const std::exception&) {
    connection_.connection_.reset();
  }
}

void Transaction::commit() {
  open_ = false;
  connection_.script("commit");
}

}  // namespace sixfold::server::db
