#pragma once

#include "engine-core/table/event.hpp"
#include "engine-core/table/json_field.hpp"
#include "server/accounts/caller.hpp"
#include "server/accounts/download_limit.hpp"
#include "server/db/pool.hpp"

namespace sixfold::server {

class Settler;

constexpr int usual_page_size = 20;

/// Refuses a number of games or leaders that is too large to give at once.
Result<void> check_page_size(int size);

struct RatingChange {
  int before = 0;
  int after = 0;
  bool provisional = false;
};
BOOST_DESCRIBE_STRUCT(RatingChange, (), (before, after, provisional))

struct ResultSeat {
  int side = 0;
  std::optional<int> team;
  int place = 0;
  Occupant occupant;
  std::optional<RatingChange> rating;

  static constexpr JsonField json_fields[]{{.name = "team", .optional = true}};
};
BOOST_DESCRIBE_STRUCT(ResultSeat, (), (side, team, place, occupant, rating))

struct GameResult {
  std::int64_t id = 0;  ///< Rises with the time of finishing. Clients see it only as a cursor.
  TableId table;
  std::string rules;
  std::string speed;
  std::optional<TimeControl> clock;
  bool rated = false;
  std::string reason;
  int steps = 0;
  Time finished_at = 0;
  std::vector<ResultSeat> seats;
};
BOOST_DESCRIBE_STRUCT(GameResult, (),
                      (table, rules, speed, clock, rated, reason, steps, finished_at, seats))

/// A draw is a shared first place, and a loss any other.
BOOST_DEFINE_ENUM_CLASS(GameOutcome, win, draw, loss)

struct HistoryQuery {
  std::string player;                  ///< An id or a registered name.
  std::optional<std::string> rules;    ///< An id.
  std::optional<std::int64_t> before;  ///< The `next` of a page.
  int limit = usual_page_size;
  std::optional<std::string> rival;  ///< As `player`, of anyone on another team.
  std::optional<int> ai_level;       ///< Of an AI on another team; 0 for any.
  std::optional<GameOutcome> outcome;
  std::optional<Time> since;  ///< Of the game's end, from this moment and before the next.
  std::optional<Time> until;
};

struct GamePage {
  std::vector<GameResult> games;  ///< Newest first.
  std::optional<std::string> next;
};
BOOST_DESCRIBE_STRUCT(GamePage, (), (games, next))

/// Finished games, as they are read. The Settler writes them.
class Results {
 public:
  Results(db::Pool& pool, Settler& settler, DownloadLimit& downloads)
      : pool_(pool), settler_(settler), downloads_(downloads) {}

  Awaitable<GameResult> of_table(TableId table);

  /// It has an unlisted game only for a caller who sat at its table, and has the scope `read`.
  Awaitable<GamePage> history(const Caller& caller, HistoryQuery query);

  /// For an export: a long page of the caller's games, from before the one with this id.
  Awaitable<std::vector<GameResult>> own_games(const Caller& caller,
                                               std::optional<std::int64_t> before);

 private:
  db::Pool& pool_;
  Settler& settler_;
  DownloadLimit& downloads_;
};

}  // namespace sixfold::server
