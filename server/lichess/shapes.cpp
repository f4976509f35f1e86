#include "server/lichess/shapes.hpp"

#include <algorithm>
#include <cctype>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/chess/fen.hpp"
#include "server/tables/game_records.hpp"

namespace sixfold::server::lichess {
namespace {

const game::Rules& rules_of(const Table& table) { return table.game().setup().rules; }

/// Lichess keeps standard chess by speed, and each variant as one. A key means the latest
/// version of built-in rules, so an earlier one goes by its id.
std::string perf_key(std::string_view rules_id, std::string_view speed) {
  const std::string_view key = rules_id.substr(0, rules_id.find('/'));
  if (key == "chess") return std::string(speed);
  const auto latest = game::find_rules(key);
  return std::string(latest && latest->id != rules_id ? rules_id : key);
}

json::object perf_json(const Perf& perf) {
  json::object out{
      {"games", perf.games}, {"rating", perf.rating}, {"rd", perf.deviation}, {"prog", 0}};
  if (perf.provisional) out["prov"] = true;
  return out;
}

json::object variant(const Table& table) {
  const game::Rules& rules = rules_of(table);
  if (rules.key != "chess") return {{"key", rules.key}, {"name", rules.title}};
  if (initial_fen(table) == "startpos") return {{"key", "standard"}, {"name", "Standard"}};
  return {{"key", "fromPosition"}, {"name", "From Position"}};
}

}  // namespace

std::string user_id(const Account& account) {
  return account.guest ? account.id : lower_case(account.name);
}

json::object light_user(const Account& account, std::string_view key) {
  json::object out{{"id", user_id(account)}, {key, account.name}};
  if (account.bot) out["title"] = "BOT";
  return out;
}

json::object user(const Player& player) {
  json::object perfs;
  for (const Perf& perf : player.perfs) {
    perfs.emplace(perf_key(perf.rules, perf.speed), perf_json(perf));
  }
  for (const char* speed : {"bullet", "blitz", "rapid", "classical", "correspondence"}) {
    perfs.emplace(speed, perf_json({}));
  }
  json::object out = light_user(player.account, "username");
  out["createdAt"] = player.created_at;
  out["perfs"] = std::move(perfs);
  return out;
}

json::object rated_user(const Table& table, const Account& account, PlayerList players) {
  Perf rating;
  for (const Player& player : players) {
    if (player.account.id != account.id) continue;
    for (const Perf& perf : player.perfs) {
      if (perf.rules == table.settings().rules && perf.speed == speed_of(table.settings().clock)) {
        rating = perf;
      }
    }
  }
  json::object out = light_user(account);
  out["rating"] = rating.rating;
  if (rating.provisional) out["provisional"] = true;
  return out;
}

json::object seat_user(const Table& table, const Seat& seat, PlayerList players) {
  const Account* account = seat.holder();
  json::object out = account != nullptr ? rated_user(table, *account, players)
                                        : json::object{{"id", nullptr}, {"name", seat_name(seat)}};
  if (const Ai* ai = seat.ai()) out["aiLevel"] = ai->level;
  out["side"] = seat.side;
  return out;
}

std::vector<std::string> accounts_at(const Table& table) {
  std::vector<std::string> ids{table.settings().host.id};
  for (const Seat& seat : table.seats()) {
    if (seat.occupant && seat.ai() == nullptr) ids.push_back(seat.person()->id);
    if (seat.invited) ids.push_back(seat.invited->id);
  }
  return ids;
}

bool is_chess(const Table& table) { return rules_of(table).family == game::Family::chess; }

std::string_view color(Side side) { return side == 1 ? "white" : "black"; }

json::object terms(const Table& table) {
  const event::Created& settings = table.settings();
  return {{"id", table.id()},
          {"variant", variant(table)},
          {"speed", speed_of(settings.clock)},
          {"rated", settings.rated},
          {"rules", settings.rules},
          {"sides", settings.sides},
          {"rounds", settings.rounds},
          {"goal", settings.goal.value_or(game::Setup::no_goal)}};
}

std::string perf_key(const Table& table) {
  return perf_key(table.settings().rules, speed_of(table.settings().clock));
}

std::string perf_name(const Table& table) {
  if (rules_of(table).key != "chess") return rules_of(table).title;
  std::string name = perf_key(table);
  name.front() = static_cast<char>(std::toupper(name.front()));
  return name;
}

std::string initial_fen(const Table& table) {
  const std::string& position = table.settings().position;
  return rules_of(table).key == "chess" && position == chess::start_fen ? "startpos" : position;
}

}  // namespace sixfold::server::lichess
