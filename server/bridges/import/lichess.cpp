#include <algorithm>
#include <format>
#include <set>

#include "engine-core/base/text.hpp"
#include "server/bridges/import/download.hpp"

namespace sixfold::server::bridges::import {
namespace {

constexpr int page_games = 100;

/// A page starts with the last games of the page before, as several can share a millisecond.
constexpr int overlap_games = 20;

/// Lichess takes no earlier time in a query.
constexpr Time first_time = 1'356'998'400'070;

Profile lichess_profile(View user, const std::string& player) {
  Profile profile{.name = user["username"].text(player),
                  .title = user["title"].text(),
                  .real_name = user["profile"]["realName"].text(),
                  .joined = user["createdAt"].amount() / 1000};
  for (const auto& [key, perf] : user["perfs"].members()) {
    const auto games = View(perf)["games"].amount();
    if (games > 0) profile.ratings.push_back({key, View(perf)["rating"].amount(), games});
  }
  return profile;
}

Request page_request(const Download& download, int size, std::optional<Time> until) {
  std::string path = std::format(
      "/api/games/user/{}?max={}&pgnInJson=true&clocks=true&opening=true", download.player(), size);
  if (download.since() > first_time) path += std::format("&since={}", download.since());
  if (until) path += std::format("&until={}", std::max(*until, first_time));
  return {.path = path, .accept = "application/x-ndjson"};
}

/// Adds the games that are not among the `seen`. Gives the oldest one's time, if more may follow.
Result<std::optional<Time>> add_page(Download& download, std::string_view page, int size,
                                     std::set<std::string>& seen) {
  int lines = 0;
  int games = 0;
  std::optional<Time> oldest;
  for (const auto line : split(page, '\n')) {
    if (trim(line).empty()) continue;
    ++lines;
    const Json json = parse_object(line, "").value_or(Json{});
    const View game = json;
    if (!game["id"].is_text() || !game["createdAt"].integer()) {
      download.skip("whose line is broken");
      continue;
    }
    ++games;
    if (!seen.insert(game["id"].text()).second) continue;
    const Time created = game["createdAt"].amount();
    oldest = std::min(oldest.value_or(created), created);
    const std::string variant = game["variant"].text("standard");
    download.add(game["pgn"].text(), created,
                 variant == "standard" || variant == "chess960" || variant == "fromPosition");
  }
  if (lines > 0 && games == 0) return site_failure("the answer is not a list of games");
  return lines < size ? std::nullopt : oldest;
}

}  // namespace

Awaitable<> from_lichess(Download& download) {
  CO_TRY_ASSIGN(const Json user, co_await download.get_json("/api/user/" + download.player()));
  if (View(user)["disabled"].is_true()) {
    co_return site_failure("the account of " + download.player() + " is closed");
  }
  download.announce(lichess_profile(user, download.player()));

  std::set<std::string> seen;
  for (auto until = download.before();;) {
    const int size = std::min(download.wanted() + overlap_games, page_games);
    CO_TRY_ASSIGN(const auto page, co_await download.get(page_request(download, size, until)));
    CO_TRY_ASSIGN(const auto oldest, add_page(download, page, size, seen));
    if (download.wanted() == 0 || !oldest) co_return Result<void>();
    until = *oldest + 1;
  }
}

}  // namespace sixfold::server::bridges::import
