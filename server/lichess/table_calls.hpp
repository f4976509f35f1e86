#pragma once

#include "server/lichess/desk.hpp"
#include "server/lichess/shapes.hpp"

// How a route's handler reads and commands a table, on whichever node it lives.
namespace sixfold::server::bots {

using Done = asio::awaitable<std::monostate>;

/// The refusal as an HTTP client gets it.
ApiError error_of(const Error& refusal);

template <class T>
T granted(Result<T> result) {
  if (!result) throw error_of(result.error());
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// A table may answer at once, or in the midst of its work, so its caller goes on in a new task.
template <class T>
void answer_later(Loop& loop, Completion<T> done, T answer) {
  loop.post(
      [done = std::move(done), answer = std::move(answer)]() mutable { done(std::move(answer)); });
}

/// The path's {id}.
TableId table_id(const Call& call);

/// Shows the table to `see`, which must keep no pointer into it. What `see` throws is passed on.
Done look(Call& call, TableId id, std::function<void(const Table&)> see);

/// The same, with the ratings of those at the table.
Done look_with_players(Call& call, TableId id, std::function<void(const Table&, Players)> see);

/// Sends a command in the caller's name. With a `name`, a second one of that name does nothing.
asio::awaitable<Result<Seq>> command_table(Call& call, TableId id, CommandBody body,
                                           std::string name = {});

/// The caller's seat in a game that has started.
const Seat& own_seat(const Table& table, const Account& account);

/// The built-in or the operator's rules with this key or id. Lichess's names of variants count too.
game::Rules offered_rules(const Call& call, std::string_view wanted);

/// Refuses a bot under /api/board, and a person under /api/bot.
void require_fitting_account(const Call& call);

/// Such as "https://example.org", as the caller reached it.
std::string site_of(const net::Request& request);

net::Response ok();

}  // namespace sixfold::server::bots
