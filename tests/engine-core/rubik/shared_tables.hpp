#pragma once

#include <map>
#include <string>

#include "engine-core/rubik/stage.hpp"

namespace sixfold::rubik::test {

/// A store in memory, which all the solvers of a test program share.
inline TableStore shared_tables() {
  static std::map<std::string, std::vector<std::byte>, std::less<>> tables;
  const auto load = [](std::string_view name) {
    const auto found = tables.find(name);
    return found == tables.end() ? std::nullopt : std::optional(found->second);
  };
  const auto save = [](std::string_view name, std::span<const std::byte> bytes) {
    tables[std::string(name)].assign(bytes.begin(), bytes.end());
  };
  return {load, save};
}

}  // namespace sixfold::rubik::test
