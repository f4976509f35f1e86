#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace pqxx {
class connection;
}

namespace sixfold::server {

/// Whether libpq can read this as a URL or a connection string.
bool is_database_address(const std::string& address);

class DatabaseError : public std::runtime_error {
 public:
  DatabaseError(const char* message, std::string_view state)
      : std::runtime_error(message), state_(state) {}

  /// PostgreSQL's five-character SQLSTATE, or "" if it gave none.
  [[nodiscard]] const std::string& state() const { return state_; }

 private:
  std::string state_;
};

/// Whether this is a failure of the database as a whole, such as a lost connection or a full disk,
/// which waiting may cure. Any other is the fault of the rows at hand, and would only come again.
bool is_outage(const std::exception& error);

/// One thread's connection, opened when it is needed and again after a failure. It is the only
/// user of libpqxx, whose headers take long to compile.
class Database {
 public:
  using Texts = std::vector<std::string_view>;
  using Numbers = std::vector<std::int64_t>;

  /// Null, a value as text, or an array.
  using Parameter = std::variant<std::optional<std::string_view>, Texts, Numbers>;

  /// Every field as text.
  using Rows = std::vector<std::vector<std::string>>;

  explicit Database(std::string address);
  ~Database();

  /// Runs one statement, or several if there are no parameters, in one round trip. Outside "begin"
  /// and "commit" it is a transaction of its own. After a DatabaseError it may or may not have been
  /// committed, and any open transaction is gone.
  ///
  /// Name the rows before looping over them. In the head of a range-for, GCC 15 does not destroy a
  /// braced list of parameters if the call throws.
  Rows run(std::string_view sql, const std::vector<Parameter>& parameters = {});

  /// As `run`, for one statement of a fixed few that run often: it is planned once.
  Rows run_prepared(std::string_view sql, const std::vector<Parameter>& parameters = {});

  /// Listens on a channel until the next DatabaseError.
  void listen(const std::string& channel);

  /// The payloads that have come, after waiting up to this many milliseconds for the first.
  std::vector<std::string> notifications(std::int64_t wait);

 private:
  /// Calls `use` with a connection, and drops the connection if that fails.
  template <class Use>
  auto with_connection(const Use& use);
  void connect();

  std::string address_;
  std::unique_ptr<pqxx::connection> connection_;
  std::map<std::string, std::string, std::less<>> prepared_;  ///< Names by statement.
  std::vector<std::string> heard_;
};

}  // namespace sixfold::server
