#pragma once

#include "server/puzzles/collection.hpp"

// Which puzzle comes next. Each gives an id, and the same one until the account has tried it.
namespace sixfold::server::puzzles {

/// The same for everyone on a day, counted from 1970. It is shipped, and of middling difficulty.
std::optional<std::string> daily(db::Connection& db, game::Family game, std::int64_t day);

/// One that the account has not tried, near its rating.
std::optional<std::string> next(db::Connection& db, const std::string& account_id,
                                game::Family game, const db::Field& theme);

/// One from the account's own games that it has not tried.
std::optional<std::string> next_own(db::Connection& db, const std::string& account_id,
                                    game::Family game);

}  // namespace sixfold::server::puzzles
