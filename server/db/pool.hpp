#pragma once

#include "server/db/connection.hpp"
#include "server/runtime/async.hpp"

namespace sixfold::server {
class Metrics;
}

namespace sixfold::server::db {

/// Where a job waits for a connection. A free connection serves the first of these that has a job
/// and is within its share, so slow work never holds up a login or a table. Metrics count
/// `orders` and `ordered` with `accounts`.
enum class Queue {
  orders,     ///< The poll for the operator's orders, which also tells whether the database is up.
  tables,     ///< Taking and loading tables. One at a time, in order.
  ordered,    ///< Quick work whose order matters, such as chat.
  accounts,   ///< Quick work that someone waits for. Several at a time, so in no order.
  results,    ///< Settling games, and whatever must see them settled. One at a time, in order.
  downloads,  ///< Whatever may take long. One at a time.
};

/// Runs SQL for the loop, on a few threads with a connection each.
///
/// A job that throws is run once more, on a new connection if the database failed it, so it must be
/// safe to repeat. If it throws again, or finds its queue full, the answer is `unavailable`.
class Pool {
 public:
  static constexpr std::size_t max_waiting = 4096;  ///< In each queue.

  template <class T>
  using AsResult = std::conditional_t<is_instance<T, std::expected>, T, Result<T>>;

  Pool(Loop& loop, Metrics& metrics, const std::string& address);
  ~Pool();

  /// Calls `job(connection)` on another thread, and gives what it returns: a value or a Result.
  template <class Job, class T = std::invoke_result_t<Job&, Connection&>>
  asio::awaitable<AsResult<T>> run(Queue queue, Job job) {
    AsResult<T> answer = unavailable();
    const auto keep_answer = [&](Connection& connection) {
      if constexpr (std::is_void_v<T>) {
        job(connection);
        answer = {};
      } else {
        answer = job(connection);
      }
    };
    co_await submit(queue, std::ref(keep_answer));
    co_return answer;
  }

  // One statement, as Connection's member of the same name. The arguments are copied at once.

  template <class Row>
  Awaitable<std::vector<Row>> query(Queue queue, std::string_view sql, const auto&... parameters) {
    return run(queue, statement<&Reply::all<Row>>(sql, parameters...));
  }

  template <class Row>
  Awaitable<std::optional<Row>> find(Queue queue, std::string_view sql, const auto&... parameters) {
    return run(queue, statement<&Reply::first<Row>>(sql, parameters...));
  }

  Awaitable<std::size_t> execute(Queue queue, std::string_view sql, const auto&... parameters) {
    return run(queue, statement<&Reply::rows>(sql, parameters...));
  }

  [[nodiscard]] std::size_t waiting(Queue queue) const;

  /// Waits for the jobs that are running, and starts no more. Call it before destroying anything
  /// that a job refers to.
  void stop();

 private:
  template <auto Read>
  static auto statement(std::string_view sql, const auto&... values) {
    return [text = std::string(sql), parameters = Connection::encode_all(values...)](
               Connection& on) { return std::invoke(Read, on.send(text, parameters)); };
  }

  asio::awaitable<void> submit(Queue queue, std::function<void(Connection&)> work);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::server::db
