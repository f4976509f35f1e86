#pragma once

#include <functional>
#include <map>
#include <memory>

#include "engine-core/base/time.hpp"
#include "server/db/row.hpp"

namespace pqxx {
class connection;
}

namespace sixfold::server::db {

class Failure : public std::runtime_error {
 public:
  Failure(const char* message, std::string_view state)
      : std::runtime_error(message), state_(state) {}

  /// PostgreSQL's five-character SQLSTATE, or "" if it gave none.
  [[nodiscard]] const std::string& state() const { return state_; }

 private:
  std::string state_;
};

/// Whether this is a failure of the database as a whole, such as a lost connection or a full disk,
/// which waiting may cure. Any other is the fault of the rows at hand, and would only come again.
bool is_outage(const std::exception& error);

/// Calls `work`, and again if it throws, since a connection that broke while it was idle shows it
/// only when it is next used. Gives the cause if both tries fail.
std::optional<std::string> try_twice(const std::function<void()>& work);

/// What a statement gave.
struct Reply {
  std::size_t rows = 0;  ///< Selected or changed.
  std::size_t columns = 0;
  std::vector<Field> fields;  ///< Row by row.

  /// A Row is a scalar, a vector of scalars, an optional, a pair, a tuple or a plain struct. Its
  /// members, nested ones too, take all the columns in order.
  template <class Row>
  std::vector<Row> all() && {
    if (columns != width<Row>) throw std::logic_error("a row's type does not fit its columns");
    std::vector<Row> decoded;
    for (std::size_t i = 0; i < fields.size(); i += columns) {
      Row row{};
      decode(&fields[i], row);
      decoded.push_back(std::move(row));
    }
    return decoded;
  }

  template <class Row>
  std::optional<Row> first() && {
    std::vector<Row> decoded = std::move(*this).all<Row>();
    if (decoded.empty()) return std::nullopt;
    return std::optional<Row>(std::in_place, std::move(decoded.front()));
  }
};

/// One thread's connection, opened when it is needed and again after a Failure. Every call blocks.
/// It is the only user of libpqxx, whose headers take long to compile.
///
/// A statement is prepared at its first use and kept, so values belong in its parameters, never in
/// its text. Outside a Transaction it is one of its own. After a Failure it may or may not have
/// been committed, and any open transaction is gone.
class Connection {
 public:
  /// `settings` are statements to run on each new connection.
  explicit Connection(std::string address, std::string settings = {});
  ~Connection();

  template <class Row>
  std::vector<Row> query(std::string_view sql, const auto&... parameters) {
    return send(sql, encode_all(parameters...)).template all<Row>();
  }

  /// The first row, if there is one.
  template <class Row>
  std::optional<Row> find(std::string_view sql, const auto&... parameters) {
    return send(sql, encode_all(parameters...)).template first<Row>();
  }

  /// For a statement that always gives a row.
  template <class Row>
  Row one(std::string_view sql, const auto&... parameters) {
    return find<Row>(sql, parameters...).value();
  }

  /// Gives the number of rows that were changed or selected.
  std::size_t execute(std::string_view sql, const auto&... parameters) {
    return send(sql, encode_all(parameters...)).rows;
  }

  /// Runs any number of statements in one round trip, unprepared, and gives the last one's reply.
  Reply script(std::string_view sql);

  /// Listens on a channel until the next Failure.
  void listen(const std::string& channel);

  /// The payloads that have come, after waiting up to this long for the first.
  std::vector<std::string> notifications(Millis wait);

 private:
  friend class Pool;
  friend class Transaction;

  static std::vector<Parameter> encode_all(const auto&... values) {
    std::vector<Parameter> parameters;
    (parameters.emplace_back(encode(values)), ...);
    return parameters;
  }

  Reply send(std::string_view sql, const std::vector<Parameter>& parameters);

  /// Calls `use` with a connection, and drops the connection if that fails.
  template <class Use>
  auto with_connection(const Use& use);
  void connect();

  std::string address_;
  std::string settings_;
  std::unique_ptr<pqxx::connection> connection_;
  std::map<std::string, std::string, std::less<>> prepared_;  ///< Names by statement.
  std::vector<std::string> heard_;
};

/// Rolls back unless it was committed.
class Transaction {
 public:
  explicit Transaction(Connection& connection);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Connection& connection_;
  bool open_ = true;
};

}  // namespace sixfold::server::db
