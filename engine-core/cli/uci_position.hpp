#pragma once

#include <string>
#include <vector>

#include "engine-core/cli/uci_parser.hpp"

namespace sixfold::cli {

/// Reads the words after `position`. `notes` gets what the client should know of how they were
/// read.
Result<chess::History> read_uci_position(Words words, chess::Variant variant,
                                         std::vector<std::string>& notes);

}  // namespace sixfold::cli
