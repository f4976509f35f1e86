#include <algorithm>
#include <set>

#include "engine-core/base/letter_case.hpp"
#include "server/bridges/import/download.hpp"

namespace sixfold::server::bridges::import {
namespace {

constexpr std::string_view month_form = "YYYY/MM";
constexpr Millis longest_month = Millis{31} * 86'400'000;

/// The site redirects any other spelling of a name to lower case.
std::string player_path(std::string_view name) { return "/pub/player/" + lower_case(name); }

class FromChessCom : public Download {
 public:
  FromChessCom(Terminal& terminal, Caller& caller, const Order& order)
      : Download(terminal, caller, order, "Chess.com"), path_(player_path(player())) {
    get_json(path_, [this](View user) { take_profile(user); });
  }

 private:
  void take_profile(View user) {
    const Profile profile{.name = user["username"].text(player()),
                          .title = user["title"].text(),
                          .real_name = user["name"].text(),
                          .joined = user["joined"].amount()};
    get_json(path_ + "/stats", [this, profile](View stats) { take_stats(profile, stats); });
  }

  void take_stats(Profile profile, View stats) {
    for (const auto& [key, item] : stats.members()) {
      const View rating = View(item)["last"]["rating"];
      const View record = View(item)["record"];
      if (!rating.present()) continue;
      std::string kind(key.substr(key.starts_with("chess_") ? 6 : 0));
      std::ranges::replace(kind, '_', ' ');
      const auto games = record["win"].amount() + record["loss"].amount() + record["draw"].amount();
      profile.ratings.push_back({kind, rating.amount(), games});
    }
    announce(profile);
    get_json(path_ + "/games/archives", [this](View list) { take_months(list["archives"]); });
  }

  // Only the month is taken from each link, so that no answer can send us to another host.
  void take_months(View links) {
    if (!links.is_array()) return end("the answer is not a list of months");
    for (const View item : links.items()) {
      const std::string link = item.text();
      const std::string month = link.substr(link.size() - std::min(link.size(), month_form.size()));
      std::string first_day = month + "-01";
      std::ranges::replace(first_day, '/', '-');
      const auto start = parse_day(first_day);
      if (!start) return end("a link in the list of months names no month");
      if (*start + longest_month > since() && (!before() || *start < *before())) {
        months_.insert(month);
      }
    }
    fetch_month();
  }

  void fetch_month() {
    if (months_.empty() || wanted() == 0) return end();
    report_progress();
    get_json(path_ + "/games/" + months_.extract(std::prev(months_.end())).value(),
             [this](View month) { take_games(month["games"]); });
  }

  void take_games(View list) {
    if (!list.is_array()) return end("the answer is not a list of games");
    std::vector<View> games(list.items().begin(), list.items().end());
    std::ranges::stable_sort(games, std::greater(),
                             [](View game) { return game["end_time"].amount(); });
    for (const View game : games) {
      const std::string rules = game["rules"].text("chess");
      if (rules == "chess" || rules == "chess960" || rules == "oddschess") {
        add(game["pgn"].text(), 1000 * game["end_time"].amount());
      } else if (wanted() > 0) {
        skip("of other variants");
      }
    }
    fetch_month();
  }

  std::string path_;
  std::set<std::string> months_;  ///< Still to fetch.
};

}  // namespace

std::unique_ptr<Download> from_chess_com(Terminal& terminal, Caller& caller, const Order& order) {
  return std::make_unique<FromChessCom>(terminal, caller, order);
}

}  // namespace sixfold::server::bridges::import
