#include "server/tables/offered_rules.hpp"

namespace sixfold::server {

std::optional<game::Rules> find_offered(std::span<const game::Rules> listed,
                                        std::string_view key_or_id) {
  for (const game::Rules& rules : listed) {
    if (rules.key == key_or_id || rules.id == key_or_id) return rules;
  }
  auto earlier = game::find_rules(key_or_id);
  return earlier ? std::optional(*std::move(earlier)) : std::nullopt;
}

}  // namespace sixfold::server
