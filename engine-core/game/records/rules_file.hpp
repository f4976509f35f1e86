#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine-core/base/error.hpp"
#include "engine-core/game/rules.hpp"

// The JSON file that gives cube chess other parameters; docs/programmers/files.md describes it.
namespace sixfold::records {

constexpr std::size_t max_rules_file_bytes = 16 * 1024;

/// Reads a rules file, or lists what is wrong with it. A built-in key is accepted only with exactly
/// the built-in id and parameters.
Result<game::Rules> read_rules(std::string_view text);

/// A file with every parameter of these cube rules. For chess, which has none, the text is empty.
std::string write_rules(const game::Rules& rules);

}  // namespace sixfold::records
