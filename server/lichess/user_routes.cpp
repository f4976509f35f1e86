// Tokens, accounts, and who is online.
#include <algorithm>
#include <ranges>

#include <boost/json/serialize.hpp>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/table/event_json.hpp"
#include "server/accounts/accounts.hpp"
#include "server/lichess/form.hpp"
#include "server/lichess/table_calls.hpp"

namespace sixfold::server::lichess {
namespace {

constexpr std::size_t max_tested_tokens = 20;
constexpr std::size_t max_statuses = 100;
constexpr int usual_bots_listed = 100;
constexpr int max_bots_listed = 512;
constexpr int usual_games_listed = 9;
constexpr int max_games_listed = 50;

/// The words between commas.
Result<std::vector<std::string>> read_list(std::string_view text, const std::string& what,
                                           std::size_t most) {
  std::vector<std::string> items;
  for (const std::string_view part : split(text, ',')) {
    if (!trim(part).empty()) items.emplace_back(trim(part));
  }
  const auto is_printable = [](const std::string& item) {
    return std::ranges::all_of(item, [](unsigned char c) { return c >= ' ' && c <= '~'; });
  };
  if (items.empty() || items.size() > most || !std::ranges::all_of(items, is_printable)) {
    return refuse(ErrorCode::malformed_message, "give 1 to " + std::to_string(most) + " " + what +
                                                    ", in ASCII and with commas between them");
  }
  return items;
}

/// Lichess's scope for play includes a game's chat, and its clients count on that.
std::string lichess_scopes(const Session& session) {
  if (!session.may(Scope::play)) return "";
  std::string challenges = "challenge:read,challenge:write";
  if (!session.may(Scope::chat)) return challenges;
  return (session.account.bot ? "bot:play," : "board:play,") + challenges;
}

Reply test_tokens(const Call& call, Sessions& sessions) {
  CO_TRY_ASSIGN(const auto tokens, read_list(call.request.body, "tokens", max_tested_tokens));
  json::object tested;
  for (const std::string& token : tokens) {
    CO_TRY_ASSIGN(const auto session, co_await sessions.find(token, true));
    tested[token] = nullptr;
    if (!session) continue;
    tested[token] = json::object{{"userId", user_id(session->account)},
                                 {"scopes", lichess_scopes(*session)},
                                 {"expires", nullptr}};
  }
  co_return reply_with(tested);
}

/// The path's user, or else the caller.
Reply get_user(const Call& call, Players& players) {
  const std::string& wanted = call.path.empty() ? call.account().id : call.path.at("username");
  CO_TRY_ASSIGN(const Player player, co_await players.one(wanted));
  json::object shown = user(player);
  shown["url"] = site_of(call.request) + "/p/" + player.account.id;
  co_return reply_with(shown);
}

/// The games that the account has a seat in.
std::vector<TableId> games_of(const Lobby& lobby, const Account& account) {
  std::vector<TableId> ids;
  for (const TableSummary* table : lobby.tables_of(account)) {
    const auto is_own = [&](const Account* person) { return person && person->id == account.id; };
    if (table->status == Status::playing &&
        std::ranges::any_of(table->seats, is_own, &Seat::person)) {
      ids.push_back(table->id);
    }
  }
  return ids;
}

/// The most urgent game sorts first.
struct Urgency {
  bool waiting;
  Millis time_left;
  TableId id;

  auto operator<=>(const Urgency&) const = default;
};

Reply list_playing(const Call& call, Lobby& lobby, Tables& tables, Players& players) {
  Form form(call.request);
  const std::size_t most = form.integer("nb", 1, max_games_listed).value_or(usual_games_listed);
  CO_TRY(form.check());
  std::vector<Urgency> all;
  for (const TableId& id : games_of(lobby, call.account())) {
    CO_TRY_ASSIGN(const Table* table, co_await tables.reread(id));
    const Seat* own = table->seat_of(call.account());
    if (own == nullptr || !table->live()) continue;
    all.emplace_back(!is_to_move(*table, *own), clock_of(*table, own->side, now()), id);
  }
  std::ranges::sort(all);
  const std::vector<TableId> shown(
      std::from_range, all | std::views::take(most) | std::views::transform(&Urgency::id));

  CO_TRY_ASSIGN(const auto rated, co_await players_at(shown, tables, players));
  json::array games;
  for (const TableId& id : shown) {
    CO_TRY_ASSIGN(const Table* table, co_await tables.reread(id));
    const Seat* own = table->seat_of(call.account());
    if (own != nullptr && table->live()) games.push_back(game_info(*table, *own, rated, now()));
  }
  json::object listed{{"nbMyTurn", std::ranges::count(all, false, &Urgency::waiting)}};
  listed["nowPlaying"] = std::move(games);
  co_return reply_with(listed);
}

Reply list_statuses(const Call& call, Lobby& lobby, Players& players) {
  const std::string listed = Form(call.request).text("ids").value_or("");
  CO_TRY_ASSIGN(const auto ids, read_list(listed, "ids", max_statuses));
  CO_TRY_ASSIGN(const auto known, co_await players.find(ids));
  json::array statuses;
  for (const std::string& id : ids) {
    const auto player = std::ranges::find_if(known, [&](const Player& each) {
      const Account& account = each.account;
      return account.id == id || (!account.guest && equal_ignoring_case(account.name, id));
    });
    if (player == known.end()) continue;
    json::object status = light_user(player->account);
    status["online"] = player->online;
    status["playing"] = !games_of(lobby, player->account).empty();
    statuses.push_back(std::move(status));
  }
  co_return reply_with(statuses);
}

Reply stream_online_bots(const Call& call, Players& players) {
  Form form(call.request);
  const int most = form.integer("nb", 1, max_bots_listed).value_or(usual_bots_listed);
  CO_TRY(form.check());
  CO_TRY_ASSIGN(const auto after, call.parameter("after"));
  CO_TRY_ASSIGN(const auto bots, co_await players.online_bots(most, after.value_or("")));
  std::string lines;
  for (const Player& bot : bots) lines += json::serialize(user(bot)) + "\n";
  co_return response_of("application/x-ndjson", std::move(lines));
}

Reply list_online_bots(const Call& call, Lobby& lobby, Players& players) {
  CO_TRY_ASSIGN(const auto after, call.parameter("after"));
  CO_TRY_ASSIGN(auto bots, co_await players.online_bots(max_bots_listed + 1, after.value_or("")));
  json::object page;
  if (std::ssize(bots) > max_bots_listed) {
    bots.pop_back();
    page["next"] = bots.back().account.name;
  }
  json::array listed;
  for (const Player& bot : bots) {
    listed.push_back(json::object{{"account", to_json(bot.account)},
                                  {"playing", games_of(lobby, bot.account).size()}});
  }
  page["bots"] = std::move(listed);
  co_return reply_with(page);
}

Reply upgrade(const Call& call, Accounts& accounts) {
  CO_TRY(co_await accounts.make_bot(call.caller));
  co_return ok();
}

}  // namespace

void add_user_routes(Router& router, Accounts& accounts, Sessions& sessions, Players& players,
                     Lobby& lobby, Tables& tables) {
  router.add("POST /api/token/test", Access::open, test_tokens, sessions);
  router.add("GET /api/account", Access::session, get_user, players);
  router.add("GET /api/account/playing", Access::play, list_playing, lobby, tables, players);
  router.add("GET /api/user/{username}", Access::open, get_user, players);
  router.add("GET /api/users/status", Access::open, list_statuses, lobby, players);
  router.add("GET /api/bot/online", Access::open, stream_online_bots, players);
  router.add("POST /api/bot/account/upgrade", Access::play, upgrade, accounts);
  router.add("GET /api/v1/bots", Access::open, list_online_bots, lobby, players);
  router.add("POST /api/v1/account/bot", Access::login, upgrade, accounts);
}

}  // namespace sixfold::server::lichess
