#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/error.hpp"
#include "engine-core/game/outcome.hpp"

namespace sixfold::cube {
struct Profile;
}

namespace sixfold::game {

enum class Family { chess, cube };

/// A choice of sides in play, with the round limit and the goal that go with it by default.
struct Lineup {
  std::string sides;  ///< Such as "135", or with teams "14v25v36"; "12" in chess.
  int rounds = 0;     ///< 0 for no limit.
  int goal = 0;       ///< 0 for none.
};

/// The sides of a valid line-up, rising.
std::vector<Side> sides_of(std::string_view lineup);

/// The teams of a valid line-up. Where it names none, each side is a team of its own.
std::vector<std::vector<Side>> teams_of(std::string_view lineup);

/// Whether two sides are different members of one team.
bool allied(std::string_view lineup, Side one, Side other);

/// A set of laws with its parameters. Cheap to copy.
struct Rules {
  std::string id;     ///< What a stored game names, such as "classic/1".
  std::string key;    ///< What people type, such as "classic": the id up to its slash.
  std::string title;  ///< Such as "Classic Six-Side".
  Family family = Family::chess;
  std::vector<Lineup> lineups;                   ///< The default comes first.
  std::shared_ptr<const cube::Profile> profile;  ///< Null in chess.
};

/// chess, chess960, classic, training, asgard, rubik and hodge, each in its latest version.
std::vector<Rules> built_in_rules();

/// The built-in rules with this id, of any version; or the latest with this key.
Result<Rules> find_rules(std::string_view key_or_id);

}  // namespace sixfold::game
