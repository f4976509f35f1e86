#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/bridges/api_client.hpp"
#include "server/bridges/json.hpp"

namespace sixfold::server::bridges::import {

struct Order {
  std::string player;
  std::string output;  ///< Empty for a new file named after the player, and "-" for the terminal.
  int games = 200;
  std::optional<Time> since;  ///< The start of the first day.
  std::optional<Time> until;  ///< The start of the last day.
};

/// What a site tells everyone about a player.
struct Profile {
  struct Rating {
    std::string kind;  ///< Such as "blitz".
    std::int64_t rating = 0;
    std::int64_t games = 0;
  };

  std::string name;
  std::string title;
  std::string real_name;
  std::int64_t joined = 0;  ///< In seconds since 1970; 0 if it is not known.
  std::vector<Rating> ratings;
};

/// The start, in UTC, of a day written as 2024-03-31.
Result<Time> parse_day(std::string_view text);

/// Gathers a player's profile and then their games, the newest first, and writes one PGN file.
/// After a failure or a stop, the games so far are still written.
class Download {
 public:
  /// Throws a SetupError for a bad name, or a file that could not be written.
  Download(Terminal& terminal, ApiClient& api, Order order, std::string site);

  /// Awaits `from_lichess` or `from_chess_com`, and ends the program.
  Awaitable<> run(Awaitable<> fetching);

  Awaitable<std::string> get(Request request);

  /// An answer that is no JSON object is asked for again.
  Awaitable<Json> get_json(std::string path);

  void announce(Profile profile);

  /// Keeps a game, unless it is out of the dates, one too many, of another variant or cannot be
  /// read.
  void add(const std::string& pgn, Time played, bool known_variant);

  /// Notes a game that is left out.
  void skip(const std::string& reason) { ++skipped_[reason]; }

  [[nodiscard]] int wanted() const { return order_.games - count_; }
  [[nodiscard]] const std::string& player() const { return order_.player; }

  /// The first moment that is wanted, and the first that is not.
  [[nodiscard]] Time since() const { return order_.since.value_or(0); }
  [[nodiscard]] std::optional<Time> before() const;

 private:
  /// Writes the file. A `failure` makes the exit status 1.
  void end(const std::string& failure);
  void tell(const std::string& line) const;
  void save() const;

  Terminal& terminal_;
  ApiClient& api_;
  Order order_;
  std::string site_;
  std::string text_;
  int count_ = 0;
  std::map<std::string, int> skipped_;
};

Awaitable<> from_lichess(Download& download);
Awaitable<> from_chess_com(Download& download);

}  // namespace sixfold::server::bridges::import
