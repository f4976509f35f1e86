#pragma once

#include <filesystem>
#include <map>
#include <string>

// Finds the operator's sets of pieces, in the layout that docs/server.md describes. An empty name
// gives no sets. A SetupError names a folder without any, or a file that is not fit to be served.
namespace sixfold::server {

/// The file of each part that a set has, such as "white_pawn".
using SetParts = std::map<std::string, std::filesystem::path>;

/// By name.
using SetFolders = std::map<std::string, SetParts>;

SetFolders find_piece_sets(const std::string& folder);
SetFolders find_model_sets(const std::string& folder);

}  // namespace sixfold::server
