#pragma once

#include "server/lichess/routes.hpp"
#include "server/lichess/shapes.hpp"
#include "server/tables/tables.hpp"

// What the routes about tables share. A table is valid until the next `co_await`.
namespace sixfold::server::lichess {

/// Counts a table's refusal, and makes it Lichess's: 400, whatever its code.
Reply in_lichess_terms(Reply reply, Metrics& metrics);

/// Adds routes as the router does, with their errors `in_lichess_terms`.
struct TableRoutes {
  Router& router;
  Metrics& metrics;

  template <class... Features>
  void add(std::string_view route, Access access, Reply (*handler)(const Call&, Features&...),
           std::type_identity_t<Features>&... features) const {
    router.add(route, access, [handler, &metrics = metrics, &features...](const Call& call) {
      return in_lichess_terms(handler(call, features...), metrics);
    });
  }
};

/// The players at these tables, in one query. The ids must come from `read` or from the lobby.
Awaitable<std::vector<Player>> players_at(std::vector<TableId> ids, Tables& tables,
                                          Players& players);

/// Sends a command to the path's {id}.
Reply send_command(const Call& call, Tables& tables, CommandBody body);

/// As Tables::find_rules. Lichess's names of variants count too.
Result<game::Rules> find_variant(const Tables& tables, std::string_view wanted);

/// Refuses a bot under /api/board, and a person under /api/bot.
Result<void> require_fitting_account(const Call& call);

inline net::Response ok() { return json_response(R"({"ok":true})"); }

}  // namespace sixfold::server::lichess
