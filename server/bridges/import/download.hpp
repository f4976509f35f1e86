#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "server/bridges/caller.hpp"
#include "server/bridges/import/profile.hpp"
#include "server/bridges/json.hpp"

namespace sixfold::server::bridges::import {

struct Order {
  std::string player;
  std::string output;  ///< Empty for a new file named after the player, and "-" for the terminal.
  int games = 200;
  std::optional<Time> since;  ///< The start of the first day.
  std::optional<Time> until;  ///< The start of the last day.
};

/// The start, in UTC, of a day written as 2024-03-31.
Result<Time> parse_day(std::string_view text);

/// Fetches a player's profile and then their games, the newest first, and writes one PGN file. It
/// ends the program. After a failure or a stop, the games so far are still written.
class Download {
 public:
  virtual ~Download() = default;

 protected:
  /// Throws a SetupError for a bad name, or a file that could not be written.
  Download(Terminal& terminal, Caller& caller, Order order, std::string site);

  /// GETs a path. A failure ends the download.
  void get(const Request& request, std::function<void(const std::string& body)> then);

  /// The same for a JSON object. An answer that is none is asked for again.
  void get_json(const std::string& path, std::function<void(View)> then, int repeats = 2);

  void announce(Profile profile);

  /// Keeps a game, unless it is out of the dates, one too many or cannot be read.
  void add(const std::string& pgn, Time played);

  /// Notes a game that is left out.
  void skip(const std::string& reason) { ++skipped_[reason]; }

  [[nodiscard]] int wanted() const { return order_.games - count_; }
  [[nodiscard]] const std::string& player() const { return order_.player; }

  /// The first moment that is wanted, and the first that is not.
  [[nodiscard]] Time since() const { return order_.since.value_or(0); }
  [[nodiscard]] std::optional<Time> before() const;

  /// Between two pages.
  void report_progress() const;

  /// Writes the file. A `failure` makes the exit status 1.
  void end(const std::string& failure = "");

 private:
  void tell(const std::string& line) const;
  void save() const;

  Terminal& terminal_;
  Caller& caller_;
  Order order_;
  std::string site_;
  std::string text_;
  int count_ = 0;
  std::map<std::string, int> skipped_;
};

std::unique_ptr<Download> from_lichess(Terminal& terminal, Caller& caller, const Order& order);
std::unique_ptr<Download> from_chess_com(Terminal& terminal, Caller& caller, const Order& order);

}  // namespace sixfold::server::bridges::import
