#pragma once

#include <optional>

#include "engine-core/table/table.hpp"
#include "server/seats/settings.hpp"

namespace sixfold::server {

/// How long an AI's move takes, so that people can follow the moves and need not wait long.
struct Pace {
  Millis least = 0;                       ///< An answer that comes sooner is held back.
  std::optional<Millis> max_search_time;  ///< If the table allows less than the settings do.
};

/// Whether a person is still playing at the table.
bool person_waits(const Table& table);

/// For the AI that is to move.
Pace pace_at(const Table& table, const AiSettings& settings, Time now);

}  // namespace sixfold::server
