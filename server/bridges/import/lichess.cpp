#include <algorithm>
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

class FromLichess : public Download {
 public:
  FromLichess(Terminal& terminal, Caller& caller, const Order& order)
      : Download(terminal, caller, order, "Lichess") {
    get_json("/api/user/" + player(), [this](View user) { take_profile(user); });
  }

 private:
  void take_profile(View user) {
    if (user["disabled"].is_true()) return end("the account of " + player() + " is closed");
    Profile profile{.name = user["username"].text(player()),
                    .title = user["title"].text(),
                    .real_name = user["profile"]["realName"].text(),
                    .joined = user["createdAt"].amount() / 1000};
    for (const auto& [key, perf] : user["perfs"].members()) {
      const auto games = View(perf)["games"].amount();
      if (games > 0) profile.ratings.push_back({key, View(perf)["rating"].amount(), games});
    }
    announce(profile);
    fetch_page(before());
  }

  void fetch_page(std::optional<Time> until) {
    const int size = std::min(wanted() + overlap_games, page_games);
    std::string path = "/api/games/user/" + player() + "?max=" + std::to_string(size) +
                       "&pgnInJson=true&clocks=true&opening=true";
    if (since() > first_time) path += "&since=" + std::to_string(since());
    if (until) path += "&until=" + std::to_string(std::max(*until, first_time));
    get({.path = path, .accept = "application/x-ndjson"},
        [this, size](const std::string& body) { take_page(body, size); });
  }

  void take_page(const std::string& body, int size) {
    int lines = 0;
    int games = 0;
    std::optional<Time> oldest;  // Of the games that no earlier page had.
    for (const auto line : split(body, '\n')) {
      if (trim(line).empty()) continue;
      ++lines;
      const Json json = parse_object(line, "").value_or(Json{});
      const View game = json;
      if (!game["id"].is_text() || !game["createdAt"].integer()) {
        skip("whose line is broken");
        continue;
      }
      ++games;
      if (!seen_.insert(game["id"].text()).second) continue;
      const Time created = game["createdAt"].amount();
      oldest = std::min(oldest.value_or(created), created);
      take_game(game);
    }
    if (lines > 0 && games == 0) return end("the answer is not a list of games");
    if (wanted() == 0 || lines < size || !oldest) return end();
    report_progress();
    fetch_page(*oldest + 1);
  }

  void take_game(View game) {
    const std::string variant = game["variant"].text("standard");
    if (variant == "standard" || variant == "chess960" || variant == "fromPosition") {
      add(game["pgn"].text(), game["createdAt"].amount());
    } else if (wanted() > 0) {
      skip("of other variants");
    }
  }

  std::set<std::string> seen_;
};

}  // namespace

std::unique_ptr<Download> from_lichess(Terminal& terminal, Caller& caller, const Order& order) {
  return std::make_unique<FromLichess>(terminal, caller, order);
}

}  // namespace sixfold::server::bridges::import
