#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine-core/game/game.hpp"

namespace sixfold::load {

/// A whole legal game, made ahead so that the clients need not think. The sides are 1 to `seats`.
struct Script {
  std::string rules;
  int seats = 0;
  std::vector<game::Step> steps;  ///< Random actions, and then resignations until it is over.
};

/// A game of so many actions, or fewer if every action would end it.
Script random_script(const std::string& rules, int actions, std::uint64_t seed);

/// Games of one set of rules, of 40 to 120 actions.
class ScriptPool {
 public:
  explicit ScriptPool(const std::string& rules);

  [[nodiscard]] int seats() const { return whole_.front().seats; }

  const Script& next() { return whole_[taken_++ % whole_.size()]; }

  /// A table's first game is shorter, so that games end at a steady pace from the start.
  const Script& first() { return short_[taken_++ % short_.size()]; }

 private:
  std::vector<Script> whole_;
  std::vector<Script> short_;
  std::size_t taken_ = 0;
};

/// What the server has promised to have stored: the first steps of a script.
struct Receipt {
  std::string table;
  const Script* script = nullptr;
  std::size_t acknowledged = 0;
};

}  // namespace sixfold::load
