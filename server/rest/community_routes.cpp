#include <array>
#include <limits>

#include "server/accounts/identity.hpp"
#include "server/http/call.hpp"
#include "server/moderation/community.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/secrets.hpp"
#include "server/ws/client_message.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t max_id_length = 64;
constexpr std::size_t max_reason_length = 1000;
constexpr std::size_t max_group_name_length = 60;

ApiError full(const std::string& whole, int most, const std::string& parts) {
  return {ApiCode::limit_reached, whole + " " + std::to_string(most) + " " + parts + " at most"};
}

Reply list_relations(Call& call) {
  co_return json_response("relations",
                          co_await ask(call.backend.accounts, sql::relations, call.account().id));
}

Reply set_relation(Call& call) {
  std::string kind;
  call.read_body([&](Fields& body) {
    kind = body.text("kind");
    if (kind != "mute" && kind != "block") body.fail("kind", "must be mute or block");
  });
  const std::string& other = call.path.at("account");
  if (other == call.account().id) throw MalformedMessage("you cannot " + kind + " yourself");

  const sql::Change change =
      co_await ask(call.backend.accounts, sql::set_relation, call.account().id, other, kind);
  if (change == sql::Change::not_found) throw ApiError::no_such("account");
  if (change == sql::Change::full)
    throw full("you can mute or block", sql::max_relations, "accounts");
  if (kind == "block") {
    call.backend.services.seekers.block(call.account().id, other);
    call.backend.services.doorway.separate(call.account(), other);
  }
  co_return no_content();
}

Reply clear_relation(Call& call) {
  co_await ask(call.backend.accounts, sql::clear_relation, call.account().id,
               call.path.at("account"));
  co_return no_content();
}

Reply file_report(Call& call) {
  sql::Report report{.id = new_id(), .reporter_id = call.account().id};
  call.read_body([&](Fields& body) {
    report.account_id = body.plain_text("account", max_id_length);
    report.reason = body.plain_text("reason", max_reason_length, Lines::many);
    if (body.has("table")) report.table = body.plain_text("table", max_id_length);
    if (body.has("line")) {
      report.line = std::to_string(body.integer("line", 1, std::numeric_limits<int>::max()));
    }
  });
  spend(call.backend.rates.reports_by_address, call.request.address, "reports from your address");
  spend(call.backend.rates.reports_by_account, call.account().id, "reports from your account");

  const auto missing = co_await ask(call.backend.accounts, sql::add_report, report);
  if (missing) throw ApiError::no_such(*missing);
  log::warning(
      "an account was reported",
      {{"request", call.request.id}, {"report", report.id}, {"account", report.account_id}});
  co_return json_response(R"({"id":")" + report.id + "\"}", 201);
}

Reply show_group(Call& call, std::string id, int status) {
  auto group = co_await ask(call.backend.ledger.reader(), sql::group, id);
  co_return json_response(found(std::move(group), "group"), status);
}

/// The id of the path's group, if the caller hosts it.
asio::awaitable<std::string> own_group(Call& call) {
  const std::string& id = call.path.at("group");
  if (found(co_await ask(call.backend.accounts, sql::group_host, id), "group") !=
      call.account().id) {
    throw ApiError(ApiCode::not_host, "only the group's host can change it");
  }
  co_return id;
}

Reply create_group(Call& call) {
  std::string name;
  call.read_body([&](Fields& body) { name = body.plain_text("name", max_group_name_length); });
  const std::string id = random_text(table_id_length);
  if (!co_await ask(call.backend.accounts, sql::add_group, id, call.account().id, name)) {
    throw full("you can host", sql::max_groups, "groups");
  }
  co_return co_await show_group(call, id, 201);
}

Reply get_group(Call& call) { return show_group(call, call.path.at("group"), 200); }

Reply list_groups(Call& call) {
  co_return json_response(
      "groups", co_await ask(call.backend.ledger.reader(), sql::groups_of, call.account().id));
}

Reply delete_group(Call& call) {
  const std::string id = co_await own_group(call);
  co_await ask(call.backend.accounts, sql::delete_group, id);
  co_return no_content();
}

Reply link_table(Call& call) {
  const std::string id = co_await own_group(call);
  const sql::Change change =
      co_await ask(call.backend.accounts, sql::link_table, id, call.path.at("table"));
  if (change == sql::Change::not_found) throw ApiError::no_such("table");
  if (change == sql::Change::not_host) {
    throw ApiError(ApiCode::not_host, "you can link only tables that you host");
  }
  if (change == sql::Change::full) throw full("a group has", sql::max_group_tables, "tables");
  if (change == sql::Change::standings_full) {
    throw full("a group's standings count", sql::max_group_games, "games");
  }
  co_return co_await get_group(call);
}

Reply unlink_table(Call& call) {
  const std::string id = co_await own_group(call);
  const std::string points = call.query("points").value_or("keep");
  if (points != "keep" && points != "drop") throw MalformedMessage("'points' must be keep or drop");
  co_await ask(call.backend.accounts, sql::unlink_table, id, call.path.at("table"),
               points == "keep");
  co_return co_await get_group(call);
}

constexpr auto community_route_list = std::to_array<Route>({
    {"GET", "/api/v1/account/relations", Access::read, list_relations},
    {"PUT", "/api/v1/account/relations/{account}", Access::chat, set_relation},
    {"DELETE", "/api/v1/account/relations/{account}", Access::chat, clear_relation},
    {"POST", "/api/v1/reports", Access::chat, file_report},
    {"GET", "/api/v1/account/groups", Access::read, list_groups},
    {"POST", "/api/v1/groups", Access::play, create_group},
    {"GET", "/api/v1/groups/{group}", Access::open, get_group},
    {"DELETE", "/api/v1/groups/{group}", Access::play, delete_group},
    {"PUT", "/api/v1/groups/{group}/tables/{table}", Access::play, link_table},
    {"DELETE", "/api/v1/groups/{group}/tables/{table}", Access::play, unlink_table},
});

}  // namespace

std::span<const Route> community_routes() { return community_route_list; }

}  // namespace sixfold::server
