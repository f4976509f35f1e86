#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sixfold/base/error.hpp"

namespace sixfold::cube {
struct Profile;
}

namespace sixfold::game {

enum class Family { chess, cube };

/// A choice of sides in play, with the round limit that goes with it by default.
struct Lineup {
  std::string sides;  ///< Such as "135"; "12" in chess.
  int rounds = 0;     ///< 0 for no limit.
};

/// A set of laws with its parameters. Cheap to copy.
struct Rules {
  std::string id;     ///< What a stored game names, such as "classic/1".
  std::string key;    ///< What people type, such as "classic": the id up to its slash.
  std::string title;  ///< Such as "Classic Six-Side".
  Family family = Family::chess;
  std::vector<Lineup> lineups;                   ///< The default comes first.
  std::shared_ptr<const cube::Profile> profile;  ///< Null in chess.
};

/// chess, chess960, classic, training, asgard, rubik and hodge.
std::vector<Rules> built_in_rules();

/// The built-in rules with this key or id.
Result<Rules> find_rules(std::string_view key_or_id);

}  // namespace sixfold::game
