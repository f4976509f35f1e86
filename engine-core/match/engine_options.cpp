#include "engine-core/match/engine_options.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <utility>
#include <variant>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/engine/footprint.hpp"
#include "engine-core/match/engine_files.hpp"

namespace sixfold::match {
namespace {

constexpr int max_lines = 256;
constexpr int max_overhead_ms = 5000;

/// How UCI writes a string with nothing in it.
constexpr std::string_view empty_text = "<empty>";

constexpr std::array<std::string_view, 2> evaluation_names{"classical", "network"};

struct Spin {
  int* value;
  int least;
  int most;
};
struct Check {
  bool* value;
  Result<std::string> (*set)(EngineConfig&, bool) = nullptr;  ///< If storing it is not enough.
};
struct Button {
  bool* pressed;
};
struct Combo {
  chess::Evaluation* value;
};
struct Path {
  Result<std::string> (*load)(EngineConfig&, const std::string&);
};

struct Option {
  std::string_view name;
  std::variant<Spin, Check, Button, Combo, Path> control;
  OptionSource source = OptionSource::command_line;  ///< UCI has every option.
};

/// The options, each pointing at its place in `config`.
std::vector<Option> options_of(EngineConfig& config) {
  using chess::EngineOptions;
  using chess::StrengthLimit;
  using chess::Variety;
  EngineOptions& engine = config.settings.chess;
  return {
      {"Hash", Spin{&engine.hash_mb, 1, EngineOptions::max_hash_mb}},
      {"Clear Hash", Button{&config.clear_hash}, OptionSource::uci},
      {"Threads", Spin{&engine.threads, 1, EngineOptions::max_threads}},
      {"MultiPV", Spin{&config.lines, 1, max_lines}, OptionSource::uci},
      {"UCI_Chess960", Check{&config.chess960}, OptionSource::uci},
      {"Ponder", Check{&config.ponder}, OptionSource::uci},
      {"Skill Level", Spin{&config.level, min_level, max_level}},
      {"UCI_LimitStrength", Check{&engine.strength.on}},
      {"UCI_Elo", Spin{&engine.strength.elo, StrengthLimit::min_elo, StrengthLimit::max_elo}},
      {"UCI_ShowWDL", Check{&config.show_wdl}, OptionSource::uci},
      {"Move Overhead", Spin{&engine.move_overhead_ms, 0, max_overhead_ms}},
      {"Evaluation", Combo{&engine.evaluation}},
      {"EvalFile", Path{load_network}},
      {"Quiescence", Check{&engine.switches.quiescence}},
      {"Transposition Table", Check{&engine.switches.table}},
      {"Move Ordering", Check{&engine.switches.ordering}},
      {"Piece Squares", Check{&engine.switches.piece_squares}},
      {"King Safety", Check{&engine.switches.king_safety}},
      {"Variety Margin", Spin{&engine.variety.margin, 0, Variety::max_margin}},
      {"Variety Plies", Spin{&engine.variety.plies, 0, Variety::max_plies}},
      {"Seed", Spin{&config.seed, 0, std::numeric_limits<int>::max()}, OptionSource::uci},
      {"OwnBook", Check{&config.own_book, use_own_book}},
      {"BookFile", Path{load_book}},
      {"SyzygyPath", Path{load_tablebases}},
  };
}

std::string folded(std::string_view text) {
  std::string letters = lower_case(text);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return letters;
}

struct Setter {
  EngineConfig& config;
  std::string name;
  std::string_view text;

  [[nodiscard]] std::unexpected<Error> needs(const std::string& choices) const {
    return refuse(ErrorCode::invalid_setup, name + " needs " + choices + ", not " + quote(text));
  }

  Result<std::string> operator()(Spin spin) const {
    TRY_ASSIGN(const auto number, read_number(name, text, spin.least, spin.most));
    *spin.value = static_cast<int>(number);
    return "";
  }

  Result<std::string> operator()(Check check) const {
    const std::string word = folded(text);
    if (word != "true" && word != "false") return needs("true or false");
    if (check.set != nullptr) return check.set(config, word == "true");
    *check.value = word == "true";
    return "";
  }

  Result<std::string> operator()(Button button) const {
    *button.pressed = true;
    return "";
  }

  Result<std::string> operator()(Combo combo) const {
    const auto* found = std::ranges::find(evaluation_names, folded(text));
    if (found == evaluation_names.end()) return needs("classical or network");
    *combo.value = static_cast<chess::Evaluation>(found - evaluation_names.begin());
    return "";
  }

  Result<std::string> operator()(Path path) const {
    return path.load(config, std::string(lower_case(text) == empty_text ? "" : text));
  }
};

Result<std::string> set_if_it_fits(EngineConfig& config, const Option& option,
                                   std::string_view value) {
  const chess::EngineOptions before = config.settings.chess;
  auto note = std::visit(Setter{config, std::string(option.name), value}, option.control);
  chess::Footprint needed = footprint(config.settings.chess);
  if (needed.megabytes <= footprint(before).megabytes) return note;

  needed.megabytes -= config.held_megabytes;
  const auto room = check_room(needed);
  if (room) return note;
  config.settings.chess = before;
  return refuse(room.error().code, std::string(option.name) + " cannot be " + std::string(value) +
                                       ": " + room.error().message);
}

struct Describer {
  std::string operator()(Spin spin) const {
    return "spin default " + std::to_string(*spin.value) + " min " + std::to_string(spin.least) +
           " max " + std::to_string(spin.most);
  }
  std::string operator()(Check check) const {
    return *check.value ? "check default true" : "check default false";
  }
  std::string operator()(Button /*button*/) const { return "button"; }
  std::string operator()(Combo combo) const {
    std::string text = "combo default ";
    text += evaluation_names[std::to_underlying(*combo.value)];
    for (const auto choice : evaluation_names) text.append(" var ").append(choice);
    return text;
  }
  std::string operator()(Path /*path*/) const {
    return "string default " + std::string(empty_text);
  }
};

}  // namespace

Result<std::string> set_option(EngineConfig& config, game::Family family, std::string_view name,
                               std::string_view value, OptionSource source) {
  const std::string key = folded(name) == "level" ? "skilllevel" : folded(name);
  value = trim(value);
  if (family == game::Family::cube && key != "skilllevel") {
    return cube::set_option(config.settings.cube, key, value).transform([] {
      return std::string();
    });
  }
  std::string known;
  for (const Option& option : options_of(config)) {
    if (option.source == OptionSource::uci && source != OptionSource::uci) continue;
    if (folded(option.name) == key) return set_if_it_fits(config, option, value);
    known.append(known.empty() ? "" : ", ").append(option.name);
  }
  return refuse(ErrorCode::invalid_setup,
                "there is no option " + quote(name) + "; the options are " + known);
}

std::vector<std::string> uci_option_lines() {
  EngineConfig defaults;
  std::vector<std::string> lines;
  for (const Option& option : options_of(defaults)) {
    lines.push_back("option name " + std::string(option.name) + " type " +
                    std::visit(Describer{}, option.control));
  }
  return lines;
}

Result<std::int64_t> read_number(std::string_view what, std::string_view text, std::int64_t least,
                                 std::int64_t most) {
  std::int64_t value = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  if (error == std::errc{} && stop == end && value >= least && value <= most) return value;
  return refuse(ErrorCode::invalid_setup, std::string(what) + " needs a whole number from " +
                                              std::to_string(least) + " to " +
                                              std::to_string(most) + ", not " + quote(text));
}

}  // namespace sixfold::match
