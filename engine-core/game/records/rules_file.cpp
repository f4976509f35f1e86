#include "engine-core/game/records/rules_file.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine-core/base/text.hpp"
#include "engine-core/cube/setup.hpp"
#include "engine-core/game/cube_game.hpp"
#include "engine-core/game/records/fields.hpp"
#include "engine-core/game/records/rules_json.hpp"

namespace sixfold::records {
namespace {

using cube::Mechanisms;
using cube::Profile;

constexpr std::string_view rules_format = "sixfold-rules";
constexpr int rules_version = 1;
constexpr JsonLimits rules_limits{.bytes = max_rules_file_bytes, .values = 256};

constexpr std::size_t max_key_size = 32;
constexpr int max_id_number = 9999;
constexpr std::size_t max_title_size = 80;
constexpr int max_piece_points = 100;
constexpr char empty_slot = '.';

/// A parameter that is one number, and the laws that have a use for it. One that version 1 of the
/// laws did not have is `later`.
struct Parameter {
  std::string_view key;
  int Profile::* value;
  int low;
  int high;
  bool (*applies)(Mechanisms);
  bool later = false;
};

constexpr auto parameters = std::to_array<Parameter>({
    {"mate_points", &Profile::mate_points, 0, 1000, [](Mechanisms m) { return m.needs_king(); }},
    {"reprieve_rounds", &Profile::reprieve_rounds, 0, cube::max_round_limit,
     [](Mechanisms m) { return m.needs_king() && !m.linked_armies; }},
    {"anchors_to_win", &Profile::anchors_to_win, 1, cube::slot_count,
     [](Mechanisms m) { return m.convergence; }},
    // The position text has one digit for each side's layer turns.
    {"layer_turns", &Profile::layer_turns, 0, 9, [](Mechanisms m) { return m.convergence; }},
    {"layer_turn_cost", &Profile::layer_turn_cost, 0, 1000,
     [](Mechanisms m) { return m.convergence; }, true},
});

/// The slot drawn at a place in the pattern, whose first row is the one with the highest v.
int slot_at(int row, int column) {
  return (cube::patch_edge - 1 - row) * cube::patch_edge + column;
}

bool is_id(std::string_view id) {
  const auto parts = split(id, '/');
  if (parts.size() != 2 || parts[0].empty() || parts[0].size() > max_key_size) return false;
  const auto number = parse_int(parts[1]);
  return parts[0][0] >= 'a' && parts[0][0] <= 'z' &&
         parts[0].find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") ==
             std::string_view::npos &&
         number && *number >= 1 && *number <= max_id_number && parts[1][0] != '0';
}

bool is_title(std::string_view title) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == '\x7F'; };
  return !trim(title).empty() && title.size() <= max_title_size &&
         std::ranges::none_of(title, is_control);
}

std::optional<cube::Pattern> parse_pattern(const std::vector<std::string>& rows) {
  if (rows.size() != cube::patch_edge) return std::nullopt;
  cube::Pattern pattern;
  for (int row = 0; row < cube::patch_edge; ++row) {
    std::string letters = rows[row];
    std::erase(letters, ' ');
    if (letters.size() != cube::patch_edge) return std::nullopt;
    for (int column = 0; column < cube::patch_edge; ++column) {
      const auto type = cube::type_of_letter(letters[column]);
      if (!type && letters[column] != empty_slot) return std::nullopt;
      pattern[slot_at(row, column)] = type;
    }
  }
  return pattern;
}

void read_names(Fields& file, Profile& profile) {
  file.require("id");
  profile.id = file.string("id").value_or("");
  if (const json::value* id = file.find("id");
      id != nullptr && kind_of(*id) == json::kind::string && !is_id(profile.id)) {
    file.reject("id", "a name of up to " + std::to_string(max_key_size) +
                          " small letters, digits and hyphens, a slash and a number, like blitz/1");
  }
  const auto title = file.string("title");
  if (title && !is_title(*title)) {
    file.reject("title", "one line of 1 to " + std::to_string(max_title_size) + " bytes");
  }
  if (profile.id != profile.base) profile.title = profile.key();
  if (title) profile.title = trim(*title);
}

void read_pattern(Fields& file, Profile& profile) {
  const auto rows = file.strings("pattern");
  if (!rows) return;
  if (const auto pattern = parse_pattern(*rows)) {
    profile.pattern = *pattern;
  } else {
    file.reject("pattern", "four rows, each with four of P, N, B, R, Q, K or a full stop");
  }
}

std::optional<int> read_goal(Fields& file, std::string_view key) {
  return file.integer(key, cube::no_goal, cube::max_goal);
}

std::optional<int> read_core_points(Fields& file, std::string_view key) {
  return file.integer(key, 0, cube::slot_count);
}

/// Reads one number for all line-ups, or an object with one for each.
void read_by_lineup(Fields& file, std::string_view key, int cube::Lineup::* value, auto read,
                    Profile& profile) {
  const json::value* given = file.find(key);
  if (given != nullptr && given->is_object()) {
    auto each = file.object(key);
    for (cube::Lineup& lineup : profile.lineups) {
      lineup.*value = std::invoke(read, *each, lineup.text()).value_or(lineup.*value);
    }
    each->finish();
  } else if (const auto for_all = std::invoke(read, file, key)) {
    for (cube::Lineup& lineup : profile.lineups) lineup.*value = *for_all;
  }
}

json::object by_lineup(const Profile& profile, int cube::Lineup::* value) {
  json::object each;
  for (const cube::Lineup& lineup : profile.lineups) each[lineup.text()] = lineup.*value;
  return each;
}

bool can_be_taken(const Profile& profile, cube::PieceType type) {
  return type != cube::king || !profile.mechanisms.has_check();
}

void read_points(Fields& file, Profile& profile) {
  auto points = file.object("points");
  if (!points) return;
  for (const cube::PieceType type : cube::all_piece_types) {
    if (!can_be_taken(profile, type)) continue;
    int& value = profile.points[type];
    value = points->integer(cube::type_name(type), 0, max_piece_points).value_or(value);
  }
  points->finish();
}

Result<cube::SharedProfile> read_base(Fields& file) {
  const json::value* laws = file.find("laws");
  std::string ids;
  for (const auto& profile : cube::every_built_in_profile()) {
    if (laws != nullptr && text_of(*laws) == profile->id) return profile;
    ids += (ids.empty() ? "" : ", ") + profile->id;
  }
  return refuse(
      ErrorCode::invalid_rules,
      "'laws' must be one of " + ids + (laws != nullptr ? ", not " + quote(text_of(*laws)) : ""));
}

}  // namespace

Result<game::Rules> rules_from_json(const json::value& file) {
  Problems problems;
  Fields fields(file, "", problems);
  const auto base =
      check_header(fields, rules_format, rules_version).and_then([&] { return read_base(fields); });
  if (!base) return std::unexpected(base.error());

  Profile profile = **base;
  read_names(fields, profile);
  read_pattern(fields, profile);
  read_by_lineup(fields, "rounds", &cube::Lineup::rounds, &Fields::round_limit, profile);
  read_by_lineup(fields, "goal", &cube::Lineup::goal, read_goal, profile);
  read_points(fields, profile);
  for (const auto& [key, value, low, high, applies, later] : parameters) {
    if (!applies(profile.mechanisms)) continue;
    profile.*value = fields.integer(key, low, high).value_or(profile.*value);
  }
  if (profile.mechanisms.has_check()) {
    read_by_lineup(fields, "core_points", &cube::Lineup::core_points, read_core_points, profile);
    profile.mechanisms.retreat = fields.boolean("retreat").value_or(profile.mechanisms.retreat);
  }
  fields.finish();
  cube::check_start(profile, problems);
  if (game::find_rules(profile.key()) && profile != **base) {
    problems.push_back(quote(profile.key()) +
                       " names built-in rules, which never change: choose an id of your own");
  }
  if (!problems.empty()) return refuse(ErrorCode::invalid_rules, cube::summary(problems));
  return game::cube_rules(std::make_shared<const Profile>(std::move(profile)));
}

json::value rules_to_json(const game::Rules& rules) {
  const Profile& profile = *rules.profile;
  json::object file{{"format", rules_format},
                    {"version", rules_version},
                    {"id", profile.id},
                    {"title", profile.title},
                    {"laws", profile.base}};

  json::array& pattern = file["pattern"].emplace_array();
  for (int row = 0; row < cube::patch_edge; ++row) {
    std::string letters;
    for (int column = 0; column < cube::patch_edge; ++column) {
      letters +=
          profile.pattern[slot_at(row, column)].transform(cube::letter_of).value_or(empty_slot);
    }
    pattern.emplace_back(letters);
  }

  // A file for version 1 of the laws has the later keys only where it makes use of them.
  const bool all_keys = !profile.base.ends_with("/1");
  file["rounds"] = by_lineup(profile, &cube::Lineup::rounds);
  if (all_keys || std::ranges::any_of(profile.lineups, &cube::Lineup::goal)) {
    file["goal"] = by_lineup(profile, &cube::Lineup::goal);
  }
  if (all_keys || !profile.mechanisms.convergence || std::ranges::max(profile.points) > 0) {
    json::object& points = file["points"].emplace_object();
    for (const cube::PieceType type : cube::all_piece_types) {
      if (can_be_taken(profile, type)) points[cube::type_name(type)] = profile.points[type];
    }
  }
  for (const Parameter& parameter : parameters) {
    if (!parameter.applies(profile.mechanisms)) continue;
    if (parameter.later && !all_keys && profile.*parameter.value == 0) continue;
    file[parameter.key] = profile.*parameter.value;
  }
  if (!profile.mechanisms.has_check()) return file;
  if (all_keys || std::ranges::any_of(profile.lineups, &cube::Lineup::core_points)) {
    file["core_points"] = by_lineup(profile, &cube::Lineup::core_points);
  }
  if (all_keys || profile.mechanisms.retreat) file["retreat"] = profile.mechanisms.retreat;
  return file;
}

Result<game::Rules> read_rules(std::string_view text) {
  return parse_json(text, rules_limits).and_then(rules_from_json);
}

std::string write_rules(const game::Rules& rules) {
  return rules.profile ? json_text(rules_to_json(rules)) : "";
}

}  // namespace sixfold::records
