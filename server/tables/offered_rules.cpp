#include "server/tables/offered_rules.hpp"

#include "engine-core/base/text.hpp"

namespace sixfold::server {

std::optional<game::Rules> find_offered(std::span<const game::Rules> listed,
                                        std::string_view key_or_id) {
  for (const game::Rules& rules : listed) {
    if (rules.key == key_or_id || rules.id == key_or_id) return rules;
  }
  auto earlier = game::find_rules(key_or_id);
  return earlier ? std::optional(*std::move(earlier)) : std::nullopt;
}

Result<game::Rules> require_offered(std::span<const game::Rules> listed,
                                    std::string_view key_or_id) {
  if (auto rules = find_offered(listed, key_or_id)) return *std::move(rules);
  std::string keys;
  for (const game::Rules& rules : listed) keys.append(keys.empty() ? "" : ", ").append(rules.key);
  return refuse(ErrorCode::unknown_rules,
                "this server has no rules " + quote(key_or_id) + ", only " + keys);
}

}  // namespace sixfold::server
