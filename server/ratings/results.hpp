#pragma once

#include <vector>

#include "engine-core/table/table.hpp"
#include "server/accounts/rows.hpp"

// Games and ratings, as they are read. ledger.hpp writes them.
namespace sixfold::server::sql {

/// The table as its stored events make it. Throws if they are damaged.
std::optional<Table> replay(Database& database, const TableId& id);

/// A GameResult.
std::optional<Json> result(Database& database, const TableId& id);

/// A Profile.
std::optional<Json> profile(Database& database, const std::string& account_id);

struct HistoryQuery {
  std::string account_id;
  std::optional<std::string> viewer_id;  ///< Who also sees the unlisted tables that they sat at.
  std::optional<std::string> rules;
  std::optional<std::string> before;  ///< The cursor of a game.
  std::optional<std::size_t> limit;
};

struct PastGame {
  std::string cursor;  ///< A number that rises with the time of finishing.
  TableId table;
  std::string rules;
  Json result;
};

/// Newest first.
std::vector<PastGame> history(Database& database, const HistoryQuery& query);

/// An array of GameResult.
Json results_of(const std::vector<PastGame>& games);

/// An array of Leaderboard.
Json leaderboards(Database& database, const std::optional<std::string>& rules,
                  const std::optional<std::string>& speed, std::size_t limit);

}  // namespace sixfold::server::sql
