#pragma once

#include <string>

#include "engine-core/match/match.hpp"

namespace sixfold::cli {

/// The game that has just ended, and the standing after it.
std::string progress_line(const match::Plan& plan, const match::Summary& summary,
                          const match::GameRecord& record);

std::string match_text(const match::Plan& plan, const match::Summary& summary);

/// One object on one line.
std::string match_json(const match::Plan& plan, const match::Summary& summary);

}  // namespace sixfold::cli
