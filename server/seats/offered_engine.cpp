#include "server/seats/offered_engine.hpp"

#include <algorithm>

#include "engine-core/base/text.hpp"

namespace sixfold::server {

Result<void> require_engine(std::span<const OfferedEngine> offered, const std::string& name,
                            const std::string& rules_id) {
  if (name.empty()) return {};
  const auto engine = std::ranges::find(offered, name, &OfferedEngine::name);
  if (engine == offered.end()) {
    return refuse(ErrorCode::no_such_engine, "this server has no engine " + quote(name));
  }
  if (std::ranges::contains(engine->rules, rules_id)) return {};
  return refuse(ErrorCode::not_allowed, "the engine " + quote(name) + " does not play this game");
}

}  // namespace sixfold::server
