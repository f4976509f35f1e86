#include "engine-core/chess/openings/names.hpp"

#include <ranges>

#include "engine-core/chess/openings/built_in.hpp"
#include "engine-core/chess/openings/polyglot.hpp"

namespace sixfold::chess {

std::shared_ptr<const OpeningNames> OpeningNames::built_in() {
  static const auto names = [] {
    auto unpacked = std::make_shared<OpeningNames>();
    std::string_view data = packed_names();
    const auto take = [&data](std::size_t size) {
      const std::string_view taken = data.substr(0, size);
      data.remove_prefix(size);
      return taken;
    };
    const auto take_byte = [&take] { return static_cast<unsigned char>(take(1).front()); };
    for (Opening opening; !data.empty(); take(1)) {
      std::uint64_t key = 0;
      for (int shift = 0; shift < 64; shift += 8) key |= std::uint64_t{take_byte()} << shift;
      opening.eco = take(3);
      opening.name.resize(take_byte());
      opening.name += take(data.find('\n'));
      unpacked->by_key_.emplace(key, opening);
    }
    return unpacked;
  }();
  return names;
}

std::optional<Opening> OpeningNames::find(const Position& position) const {
  const auto found = by_key_.find(polyglot_key(position));
  if (found == by_key_.end()) return std::nullopt;
  return found->second;
}

std::optional<Opening> OpeningNames::find(const History& game) const {
  for (const Position& position : game.positions() | std::views::reverse) {
    if (auto opening = find(position)) return opening;
  }
  return std::nullopt;
}

}  // namespace sixfold::chess
