#include "engine-core/game/diagram/typed_action.hpp"

#include <string>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/game/ruling.hpp"

namespace sixfold::diagram {

Result<game::Step> check_typed(const game::Game& game, std::string_view text) {
  const std::string retyped = lower_case(trim(text));
  if (game::parse_ruling(retyped)) {
    return refuse(ErrorCode::malformed_action, quote(text) + " is not a move");
  }
  auto as_typed = game.check(text);
  if (as_typed) return as_typed;
  if (auto step = game.check(retyped)) return step;
  if (retyped.starts_with('b')) {
    if (auto step = game.check('B' + retyped.substr(1))) return step;
  }
  return as_typed;
}

}  // namespace sixfold::diagram
