#include <sstream>

#include "engine-core/chess/fen.hpp"
#include "engine-core/match/openings.hpp"
#include "engine-core/match/suite.hpp"
#include "tests/fuzz/targets.hpp"

namespace sixfold::fuzz {

bool epd(std::string_view input) {
  const game::Rules rules = *game::find_rules("chess");
  std::istringstream as_openings{std::string(input)};
  if (const auto openings = match::read_openings(as_openings, rules); accepted(openings)) {
    require(match::OpeningPicker({rules}, *openings, 0, 0).pick(0).has_value(),
            "an opening can be played");
  }
  std::istringstream as_suite{std::string(input)};
  const auto problems = match::read_suite(as_suite, chess::Variant::standard);
  if (!accepted(problems)) return false;
  for (const match::Problem& problem : *problems) {
    std::istringstream again(to_fen(problem.position) + " dm 1;");
    require(read_back(match::read_suite(again, chess::Variant::standard)).front().position ==
                problem.position,
            "a position reads back as itself");
  }
  return true;
}

}  // namespace sixfold::fuzz
