#include "server/bridges/import/download.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <format>
#include <sstream>

#include <unistd.h>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/pgn/pgn_reader.hpp"
#include "engine-core/chess/pgn/pgn_text.hpp"
#include "server/bridges/display.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::bridges::import {
namespace {

namespace fs = std::filesystem;

constexpr Millis day = 86'400'000;
constexpr std::size_t max_name_bytes = 50;
constexpr std::size_t max_page_bytes = 64 << 20;

// What the analysis board opens at once.
constexpr int board_games = 2000;
constexpr std::size_t board_bytes = 5 << 20;

/// Like a browser's download, it takes the place of no other file.
std::string free_name(const std::string& stem) {
  std::string name = stem + ".pgn";
  for (int number = 2; fs::exists(name); ++number) {
    name = stem + "-" + std::to_string(number) + ".pgn";
  }
  return name;
}

void check_writable(const std::string& path) {
  if (fs::exists(path) && !fs::is_regular_file(fs::symlink_status(path))) {
    throw SetupError("cannot write " + path + ": it is not a regular file");
  }
  if (access((fs::path(path).parent_path() / ".").c_str(), W_OK) != 0) {
    throw SetupError("cannot write " + path + ": " + std::generic_category().message(errno));
  }
}

std::string games_text(std::int64_t count) {
  return std::to_string(count) + (count == 1 ? " game" : " games");
}

std::string date_text(std::int64_t seconds) {
  using namespace std::chrono;
  return seconds == 0 ? "" : std::format("{:%F}", sys_seconds(seconds * 1s));
}

/// The first line of a PGN file. The analysis board shows it, and to other readers it is an escape.
std::string profile_line(const Profile& profile, const std::string& site) {
  boost::json::object json{{"version", 1}};
  for (const auto& [key, value] : {std::pair{"site", site},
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

}  // namespace

Result<Time> parse_day(std::string_view text) {
  using namespace std::chrono;
  const auto parts = split(text, '-');
  if (parts.size() == 3 && parts[0].size() == 4 && parts[1].size() == 2 && parts[2].size() == 2) {
    const auto number = [&parts](std::size_t index) { return parse_int(parts[index]).value_or(0); };
    const year_month_day date = year(number(0)) / number(1) / number(2);
    if (date.ok() && number(0) >= 1970) return sys_days(date).time_since_epoch() / 1ms;
  }
  return refuse(ErrorCode::invalid_setup, quote(text) + " is not a date such as 2024-03-31");
}

Download::Download(Terminal& terminal, ApiClient& api, Order order, std::string site)
    : terminal_(terminal), api_(api), order_(std::move(order)), site_(std::move(site)) {
  if (player().empty() || player().size() > max_name_bytes ||
      !std::ranges::all_of(player(), chess::is_tag_name_character)) {
    throw SetupError(quote(player()) + " is not a player's name of letters, digits, _ and -");
  }
  if (order_.until && since() > *order_.until) throw SetupError("--since is after --until");
  if (order_.output.empty()) order_.output = free_name(player() + "-" + site_);
  if (order_.output != "-") check_writable(order_.output);
  terminal_.on_stop([this] { end("stopped"); });
}

Awaitable<> Download::run(Awaitable<> fetching) {
  auto fetched = co_await std::move(fetching);
  if (!fetched && fetched.error().code == ErrorCode::no_such_account) co_return fetched;
  end(fetched ? "" : fetched.error().message);
  co_return Result<void>();
}

Awaitable<std::string> Download::get(Request request) {
  if (count_ > 0) tell(games_text(count_) + " so far.");
  request.max_bytes = max_page_bytes;
  auto body = co_await api_.ask(request);
  if (body) co_return body;
  const Error& error = body.error();
  if (text_.empty() && error.code == ErrorCode::not_found) {
    co_return refuse(ErrorCode::no_such_account, site_ + " has no player " + player());
  }
  co_return site_failure(
      api_.options().site.root + request.path + ": " + error.message +
      (error.code == ErrorCode::not_allowed ? "; the site may want --contact" : ""));
}

Awaitable<Json> Download::get_json(std::string path) {
  const Request request{path};
  for (int repeats = 2;; --repeats) {
    CO_TRY_ASSIGN(const auto body, co_await get(request));
    auto json = parse_object(body, "the answer");
    if (json) co_return json;
    if (repeats == 0) co_return site_failure(path + ": " + json.error().message);
    terminal_.warn(path + ": " + json.error().message + "; asking again");
  }
}

void Download::announce(Profile profile) {
  constexpr std::size_t max_ratings = 32;
  profile.ratings.resize(std::min(profile.ratings.size(), max_ratings));
  std::string heading = (profile.title.empty() ? "" : profile.title + " ") + profile.name;
  if (!profile.real_name.empty()) heading += " (" + profile.real_name + ")";
  heading += " on " + site_;
  if (profile.joined != 0) heading += " since " + date_text(profile.joined);
  tell(heading);
  for (const auto& [kind, rating, games] : profile.ratings) {
    tell(std::format("  {} {}, {}", kind, rating, games_text(games)));
  }
  text_ = profile_line(profile, site_);
}

std::optional<Time> Download::before() const {
  return order_.until.transform([](Time start) { return start + day; });
}

void Download::add(const std::string& pgn, Time played, bool known_variant) {
  if (wanted() == 0) return;
  if (!known_variant) return skip("of other variants");
  if (played < since() || (before() && played >= *before())) return;
  std::istringstream stream(pgn);
  const auto game = chess::PgnReader(stream).next();
  if (!game || !*game) return skip("whose PGN is missing or broken");
  text_ += chess::to_pgn(**game);
  ++count_;
}

void Download::end(const std::string& failure) {
  for (const auto& [reason, count] : skipped_) {
    terminal_.warn("left out " + games_text(count) + " " + reason);
  }
  // A part of the games must not take the place of an earlier, whole import.
  if (!failure.empty() && order_.output != "-" && fs::exists(order_.output)) {
    order_.output = free_name(fs::path(order_.output).replace_extension().string() + "-partial");
  }
  if (count_ > 0) save();
  if (!failure.empty()) return terminal_.fail(failure);
  if (count_ == 0) tell("There are no games to write.");
  terminal_.finish();
}

void Download::save() const {
  if (order_.output == "-") {
    if (std::fputs(text_.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
      terminal_.fail("cannot write to standard output");
    }
    return;
  }
  write_file(order_.output, text_);
  tell("Wrote " + games_text(count_) + " to " + order_.output + ".");
  tell(count_ <= board_games && text_.size() <= board_bytes
           ? "Drop the file on the analysis board, or choose it under Import."
           : "The analysis board opens up to 2,000 games and 5 MB; --until fetches them in parts.");
}

void Download::tell(const std::string& line) const {
  order_.output == "-" ? terminal_.warn(line) : terminal_.say(line);
}

}  // namespace sixfold::server::bridges::import
