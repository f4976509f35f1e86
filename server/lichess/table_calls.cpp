#include "server/lichess/table_calls.hpp"

#include "server/runtime/metrics.hpp"

namespace sixfold::server::lichess {

Reply in_lichess_terms(Reply reply, Metrics& metrics) {
  using enum ErrorCode;
  auto answer = co_await std::move(reply);
  if (answer) co_return answer;
  ErrorCode& code = answer.error().code;
  if (code == no_such_table) co_return no_such("game or challenge");
  if (code == malformed_message || code == not_found || code == wrong_account) co_return answer;
  metrics.count("refusals_total", {name(code)});
  if (code != rate_limited && code != ErrorCode::unavailable) code = not_allowed;
  co_return answer;
}

Awaitable<std::vector<Player>> players_at(std::vector<TableId> ids, Tables& tables,
                                          Players& players) {
  std::vector<std::string> accounts;
  for (const TableId& id : ids) {
    CO_TRY_ASSIGN(const Table* table, co_await tables.reread(id));
    accounts.append_range(accounts_at(*table));
  }
  if (accounts.empty()) co_return std::vector<Player>();
  co_return co_await players.find(std::move(accounts));
}

Reply send_command(const Call& call, Tables& tables, CommandBody body) {
  CO_TRY(co_await tables.execute(call.caller, call.path.at("id"), std::move(body)));
  co_return ok();
}

Result<game::Rules> find_variant(const Tables& tables, std::string_view wanted) {
  return tables.find_rules(wanted == "standard" || wanted == "fromPosition" ? "chess" : wanted);
}

Result<void> require_fitting_account(const Call& call) {
  const bool for_bots = call.request.path.starts_with("/api/bot/");
  if (for_bots == call.account().bot) return {};
  return refuse(ErrorCode::wrong_account,
                for_bots ? "/api/bot is for bot accounts: upgrade this one, or use /api/board"
                         : "/api/board is for people: a bot uses /api/bot");
}

}  // namespace sixfold::server::lichess
