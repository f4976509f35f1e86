#include "server/bridges/import/profile.hpp"

#include <chrono>
#include <format>

#include "server/bridges/display.hpp"
#include "server/bridges/json.hpp"

namespace sixfold::server::bridges::import {
namespace {

std::string date_text(std::int64_t seconds) {
  using namespace std::chrono;
  return seconds == 0 ? "" : std::format("{:%F}", sys_seconds(seconds * 1s));
}

}  // namespace

std::vector<std::string> profile_lines(const Profile& profile) {
  std::string heading = (profile.title.empty() ? "" : profile.title + " ") + profile.name;
  if (!profile.real_name.empty()) heading += " (" + profile.real_name + ")";
  heading += " on " + profile.site;
  if (profile.joined != 0) heading += " since " + date_text(profile.joined);
  std::vector lines{heading};
  for (const auto& [kind, rating, games] : profile.ratings) {
    lines.push_back("  " + kind + " " + std::to_string(rating) + ", " + std::to_string(games) +
                    (games == 1 ? " game" : " games"));
  }
  return lines;
}

std::string profile_escape(const Profile& profile) {
  boost::json::object json{{"version", 1}};
  for (const auto& [key, value] : {std::pair{"site", profile.site},
                                   {"name", profile.name},
                                   {"title", profile.title},
                                   {"realName", profile.real_name},
                                   {"joined", date_text(profile.joined)}}) {
    if (!value.empty()) json[key] = printable(value);
  }
  boost::json::array& ratings = json["ratings"].emplace_array();
  for (const auto& [kind, rating, games] : profile.ratings) {
    ratings.push_back({{"kind", printable(kind)}, {"rating", rating}, {"games", games}});
  }
  return "%sixfold-profile " + records::compact_json_text(json) + "\n";
}

}  // namespace sixfold::server::bridges::import
