#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine-core/game/rules.hpp"

namespace sixfold::server {

/// The rules that a client means: those of `listed` with this key or id, or else an earlier version
/// of built-in rules, which only its id finds.
std::optional<game::Rules> find_offered(std::span<const game::Rules> listed,
                                        std::string_view key_or_id);

/// The same, or a refusal that lists what is offered.
Result<game::Rules> require_offered(std::span<const game::Rules> listed,
                                    std::string_view key_or_id);

}  // namespace sixfold::server
