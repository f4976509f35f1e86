#include <algorithm>
#include <ranges>
#include <set>

#include "engine-core/base/letter_case.hpp"
#include "server/bridges/import/download.hpp"

namespace sixfold::server::bridges::import {
namespace {

constexpr std::string_view month_form = "YYYY/MM";
constexpr Millis longest_month = Millis{31} * 86'400'000;

Profile chess_com_profile(View user, View stats, const std::string& player) {
  Profile profile{.name = user["username"].text(player),
                  .title = user["title"].text(),
                  .real_name = user["name"].text(),
                  .joined = user["joined"].amount()};
  for (const auto& [key, item] : stats.members()) {
    const View rating = View(item)["last"]["rating"];
    const View record = View(item)["record"];
    if (!rating.present()) continue;
    std::string kind(key.substr(key.starts_with("chess_") ? 6 : 0));
    std::ranges::replace(kind, '_', ' ');
    const auto games = record["win"].amount() + record["loss"].amount() + record["draw"].amount();
    profile.ratings.push_back({kind, rating.amount(), games});
  }
  return profile;
}

/// Only the month is taken from each link, so that no answer can send us to another host.
Result<std::set<std::string>> wanted_months(const Download& download, View links) {
  if (!links.is_array()) return site_failure("the answer is not a list of months");
  std::set<std::string> months;
  for (const View link : links.items()) {
    const std::string url = link.text();
    const std::string month = url.substr(url.size() - std::min(url.size(), month_form.size()));
    std::string first_day = month + "-01";
    std::ranges::replace(first_day, '/', '-');
    const auto start = parse_day(first_day);
    if (!start) return site_failure("a link in the list of months names no month");
    const auto before = download.before();
    if (*start + longest_month > download.since() && (!before || *start < *before)) {
      months.insert(month);
    }
  }
  return months;
}

Result<void> add_month(Download& download, View list) {
  if (!list.is_array()) return site_failure("the answer is not a list of games");
  std::vector<View> games(list.items().begin(), list.items().end());
  std::ranges::stable_sort(games, std::greater(),
                           [](View game) { return game["end_time"].amount(); });
  for (const View game : games) {
    const std::string rules = game["rules"].text("chess");
    download.add(game["pgn"].text(), 1000 * game["end_time"].amount(),
                 rules == "chess" || rules == "chess960" || rules == "oddschess");
  }
  return {};
}

}  // namespace

Awaitable<> from_chess_com(Download& download) {
  // The site redirects any other spelling of a name to lower case.
  const std::string path = "/pub/player/" + lower_case(download.player());
  CO_TRY_ASSIGN(const Json user, co_await download.get_json(path));
  CO_TRY_ASSIGN(const Json stats, co_await download.get_json(path + "/stats"));
  download.announce(chess_com_profile(user, stats, download.player()));

  const std::string games_path = path + "/games/";
  CO_TRY_ASSIGN(const Json archives, co_await download.get_json(games_path + "archives"));
  CO_TRY_ASSIGN(const auto months, wanted_months(download, View(archives)["archives"]));
  for (const std::string& month : std::views::reverse(months)) {
    if (download.wanted() == 0) break;
    CO_TRY_ASSIGN(const Json page, co_await download.get_json(games_path + month));
    CO_TRY(add_month(download, View(page)["games"]));
  }
  co_return Result<void>();
}

}  // namespace sixfold::server::bridges::import
