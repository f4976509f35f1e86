#pragma once

#include <string>

#include "engine-core/match/match.hpp"

namespace sixfold::match {

/// A chess game of a match. Each move has a comment such as {+0.31/12 0.140s}: the mover's score,
/// the depth and the time.
std::string to_pgn(const GameRecord& record, const Plan& plan, const Summary& summary);

}  // namespace sixfold::match
