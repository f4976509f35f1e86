#pragma once

#include <string>

namespace sixfold::chess {

constexpr int chess960_start_count = 960;

/// The FEN of a start position by Scharnagl's number, 0 to 959. The standard array is 518.
std::string chess960_start(int number);

}  // namespace sixfold::chess
