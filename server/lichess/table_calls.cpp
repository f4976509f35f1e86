#include "server/lichess/table_calls.hpp"

#include <algorithm>

#include <boost/json/serialize.hpp>

#include "engine-core/base/text.hpp"
#include "server/tables/offered_rules.hpp"

namespace sixfold::server::bots {

ApiError error_of(const Error& refusal) {
  switch (refusal.code) {
    case ErrorCode::no_such_table:
      return ApiError::no_such("game or challenge");
    case ErrorCode::rate_limited:
      return ApiError(Error{refusal.code, refusal.message, 2000});
    case ErrorCode::unavailable:
      return {ApiCode::unavailable, refusal.message};
    default:
      return {ApiCode::not_allowed, refusal.message};
  }
}

TableId table_id(const Call& call) {
  const std::string& id = call.path.at("id");
  if (!is_table_id(id)) throw ApiError::no_such("game or challenge");
  return id;
}

Done look(Call& call, TableId id, std::function<void(const Table&)> see) {
  const Services& services = call.backend.services;
  if (!services.lobby.contains(id)) {
    spend(call.backend.rates.loads_by_account, call.account().id, "requests about past games");
  }
  const auto read = [&](Completion<std::exception_ptr> done) {
    services.directory.read(id, [&, done = std::move(done)](Result<const Table*> table) mutable {
      std::exception_ptr thrown;
      try {
        see(*granted(std::move(table)));
      } catch (...) {
        thrown = std::current_exception();
      }
      answer_later(call.backend.desk.loop, std::move(done), thrown);
    });
  };
  if (const auto thrown = co_await asked<std::exception_ptr>(read)) std::rethrow_exception(thrown);
  co_return std::monostate();
}

Done look_with_players(Call& call, TableId id, std::function<void(const Table&, Players)> see) {
  std::vector<std::string> ids;
  co_await look(call, id, [&](const Table& table) { ids = accounts_at(table); });
  const auto players = must(co_await call.backend.players.find(ids));
  co_return co_await look(call, id, [&](const Table& table) { see(table, players); });
}

asio::awaitable<Result<Seq>> command_table(Call& call, TableId id, CommandBody body,
                                           std::string name) {
  const auto execute = [&](Completion<Result<Seq>> done) {
    call.backend.services.doorway.execute(
        id, {.author = call.account(), .id = name, .body = std::move(body)},
        [&loop = call.backend.desk.loop, done = std::move(done)](Result<Seq> result) mutable {
          answer_later(loop, std::move(done), std::move(result));
        });
  };
  auto result = co_await asked<Result<Seq>>(execute);
  if (!result) call.backend.services.metrics.count_refusal(result.error().code_name());
  co_return result;
}

const Seat& own_seat(const Table& table, const Account& account) {
  const Seat* seat = table.seat_of(account);
  if (seat == nullptr || !table.started()) throw ApiError::no_such("game of yours");
  return *seat;
}

game::Rules offered_rules(const Call& call, std::string_view wanted) {
  if (wanted == "standard" || wanted == "fromPosition") wanted = "chess";
  if (auto rules = find_offered(call.backend.services.rules, wanted)) return *std::move(rules);
  std::string keys;
  for (const game::Rules& rules : call.backend.services.rules) {
    keys.append(keys.empty() ? "" : ", ").append(rules.key);
  }
  throw ApiError(ApiCode::not_allowed,
                 "this server has no rules " + quote(wanted) + ", only " + keys);
}

void require_fitting_account(const Call& call) {
  const bool for_bots = call.request.path.starts_with("/api/bot/");
  if (for_bots == call.account().bot) return;
  throw ApiError(ApiCode::wrong_account,
                 for_bots ? "/api/bot is for bot accounts: upgrade this one, or use /api/board"
                          : "/api/board is for people: a bot uses /api/bot");
}

std::string site_of(const net::Request& request) {
  std::string host(request.header("host"));
  std::erase_if(host, [](unsigned char c) { return c <= ' ' || c > '~'; });
  return (request.secure ? "https://" : "http://") + host;
}

net::Response ok() { return json_response("ok", "true"); }

}  // namespace sixfold::server::bots
