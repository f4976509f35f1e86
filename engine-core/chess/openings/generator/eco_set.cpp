#include "engine-core/chess/openings/generator/eco_set.hpp"

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/openings/input_file.hpp"

namespace sixfold::chess {
namespace {

/// What stands between the outermost quotes of a line.
std::string string_in(std::string_view line) {
  const auto open = line.find_first_of("'\"");
  if (open == std::string_view::npos) return {};
  return std::string(line.substr(open + 1, line.rfind(line[open]) - open - 1));
}

}  // namespace

bool is_sound(const NamedPosition& named) {
  constexpr std::string_view no_sacrifice = "Queen's Gambit";
  std::string_view name = named.name;
  if (name.starts_with(no_sacrifice)) name.remove_prefix(no_sacrifice.size());
  return !name.contains("Gambit") && !name.contains("gambit") && !name.contains("Trap");
}

Result<std::vector<NamedPosition>> read_eco_set(const std::string& path) {
  TRY_ASSIGN(auto file, open_input_file(path));
  std::vector<NamedPosition> set;
  for (std::string text; std::getline(file, text);) {
    const std::string_view line = trim(text);
    if (line.ends_with("': {")) {
      const auto position = parse_fen(string_in(line));
      if (!position) return refuse(ErrorCode::invalid_file, path + ": " + position.error().message);
      set.push_back({.position = *position});
    }
    if (set.empty()) continue;
    if (line.starts_with("eco:")) set.back().eco = string_in(line);
    if (line.starts_with("name:")) set.back().name = string_in(line);
  }
  bool understood = !set.empty();
  for (const auto& [position, eco, name] : set) {
    if (eco.size() != 3 || name.empty() || name.contains('\\')) understood = false;
  }
  if (!understood) return refuse(ErrorCode::invalid_file, path + " is not laid out as expected");
  return set;
}

}  // namespace sixfold::chess
