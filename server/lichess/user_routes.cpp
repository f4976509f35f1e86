// Tokens, accounts, and who is online.
#include <algorithm>
#include <array>

#include <boost/json/array.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/table/event_json.hpp"
#include "server/lichess/form.hpp"
#include "server/lichess/table_calls.hpp"

namespace sixfold::server::bots {
namespace {

constexpr std::size_t max_tested_tokens = 20;
constexpr std::size_t max_statuses = 100;
constexpr int usual_bots_listed = 100;
constexpr int max_bots_listed = 512;
constexpr int usual_games_listed = 9;
constexpr int max_games_listed = 50;

/// The words between commas.
std::vector<std::string> read_list(std::string_view text, const std::string& what,
                                   std::size_t most) {
  std::vector<std::string> items;
  for (const std::string_view part : split(text, ',')) {
    if (!trim(part).empty()) items.emplace_back(trim(part));
  }
  const auto is_printable = [](const std::string& item) {
    return std::ranges::all_of(item, [](unsigned char c) { return c >= ' ' && c <= '~'; });
  };
  if (items.empty() || items.size() > most || !std::ranges::all_of(items, is_printable)) {
    throw MalformedMessage("give 1 to " + std::to_string(most) + " " + what +
                           ", in ASCII and with commas between them");
  }
  return items;
}

/// Lichess's scope for play includes a game's chat, and its clients count on that.
std::string lichess_scopes(const Session& session) {
  if (!session.scopes.play) return "";
  std::string challenges = "challenge:read,challenge:write";
  if (!session.scopes.chat) return challenges;
  return (session.account.bot ? "bot:play," : "board:play,") + challenges;
}

Reply test_tokens(Call& call) {
  json::object tested;
  for (const std::string& token : read_list(call.request.body, "tokens", max_tested_tokens)) {
    const auto session = must(co_await call.backend.sessions.find(token, true));
    tested[token] = nullptr;
    if (!session) continue;
    tested[token] = json::object{{"userId", user_id(session->account)},
                                 {"scopes", lichess_scopes(*session)},
                                 {"expires", nullptr}};
  }
  co_return reply_with(tested);
}

Reply show_user(Call& call, std::string id) {
  const Player player = must(co_await call.backend.players.one(id));
  json::object shown = user(player);
  shown["url"] = site_of(call.request) + "/p/" + player.account.id;
  co_return reply_with(shown);
}

Reply get_account(Call& call) { return show_user(call, call.account().id); }

Reply get_user(Call& call) { return show_user(call, call.path.at("username")); }

/// The games that the account has a seat in.
std::vector<TableId> games_of(const Call& call, const Account& account) {
  std::vector<TableId> ids;
  for (const TableSummary* table : call.backend.services.lobby.tables_of(account)) {
    const auto is_own = [&](const Account* person) { return person && person->id == account.id; };
    if (table->status == Status::playing &&
        std::ranges::any_of(table->seats, is_own, &Seat::person)) {
      ids.push_back(table->id);
    }
  }
  return ids;
}

Reply list_playing(Call& call) {
  const std::size_t most =
      Form(call.request).integer("nb", 1, max_games_listed).value_or(usual_games_listed);
  std::vector<json::object> games;
  for (const TableId& id : games_of(call, call.account())) {
    co_await look_with_players(call, id, [&](const Table& table, Players players) {
      if (!table.live()) return;
      games.push_back(game_info(table, own_seat(table, call.account()), players, now()));
    });
  }
  const auto is_due = [](const json::object& game) { return game.at("isMyTurn").as_bool(); };
  std::ranges::sort(games, {}, [&](const json::object& game) {
    return std::pair(!is_due(game), game.at("secondsLeft").as_int64());
  });
  json::object listed{{"nbMyTurn", std::ranges::count_if(games, is_due)}};
  games.resize(std::min(games.size(), most));
  listed["nowPlaying"] = json::array(games.begin(), games.end());
  co_return reply_with(listed);
}

Reply list_statuses(Call& call) {
  const auto ids = read_list(Form(call.request).text("ids").value_or(""), "ids", max_statuses);
  const auto players = must(co_await call.backend.players.find(ids));
  json::array statuses;
  for (const std::string& id : ids) {
    const auto player = std::ranges::find_if(players, [&](const Player& each) {
      return each.account.id == id || user_id(each.account) == lower_case(id);
    });
    if (player == players.end()) continue;
    json::object status = light_user(player->account);
    status["online"] = player->online;
    status["playing"] = !games_of(call, player->account).empty();
    statuses.push_back(std::move(status));
  }
  co_return reply_with(statuses);
}

Reply stream_online_bots(Call& call) {
  const int most = Form(call.request).integer("nb", 1, max_bots_listed).value_or(usual_bots_listed);
  const auto bots =
      must(co_await call.backend.players.online_bots(most, call.query("after").value_or("")));
  std::string lines;
  for (const Player& bot : bots) lines += json::serialize(user(bot)) + "\n";
  co_return response_of("application/x-ndjson", std::move(lines));
}

Reply list_online_bots(Call& call) {
  auto bots = must(co_await call.backend.players.online_bots(max_bots_listed + 1,
                                                             call.query("after").value_or("")));
  json::object page;
  if (std::ssize(bots) > max_bots_listed) {
    bots.pop_back();
    page["next"] = bots.back().account.name;
  }
  json::array listed;
  for (const Player& bot : bots) {
    listed.push_back(json::object{{"account", to_json(bot.account)},
                                  {"playing", games_of(call, bot.account).size()}});
  }
  page["bots"] = std::move(listed);
  co_return reply_with(page);
}

Reply upgrade(Call& call) {
  CO_TRY(co_await call.backend.accounts.make_bot(call.caller));
  co_return ok();
}

constexpr auto user_route_list = std::to_array<Route>({
    {"POST", "/api/token/test", Access::open, test_tokens},
    {"GET", "/api/account", Access::session, get_account},
    {"GET", "/api/account/playing", Access::play, list_playing},
    {"GET", "/api/user/{username}", Access::open, get_user},
    {"GET", "/api/users/status", Access::open, list_statuses},
    {"GET", "/api/bot/online", Access::open, stream_online_bots},
    {"POST", "/api/bot/account/upgrade", Access::play, upgrade},
    {"GET", "/api/v1/bots", Access::open, list_online_bots},
    {"POST", "/api/v1/account/bot", Access::login, upgrade},
});

}  // namespace

std::span<const Route> user_routes() { return user_route_list; }

}  // namespace sixfold::server::bots
