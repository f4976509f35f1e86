#pragma once

#include <span>

#include "engine-core/base/text.hpp"
#include "engine-core/game/rules.hpp"

namespace sixfold::server {

/// The rules that a client means: those of `listed` with this key or id, or else an earlier version
/// of built-in rules, which only its id finds.
inline Result<game::Rules> find_offered(std::span<const game::Rules> listed,
                                        std::string_view key_or_id) {
  std::string keys;
  for (const game::Rules& rules : listed) {
    if (rules.key == key_or_id || rules.id == key_or_id) return rules;
    keys.append(keys.empty() ? "" : ", ").append(rules.key);
  }
  if (auto earlier = game::find_rules(key_or_id)) return earlier;
  return refuse(ErrorCode::unknown_rules,
                "this server has no rules " + quote(key_or_id) + ", only " + keys);
}

}  // namespace sixfold::server
