#include "engine-core/rubik/files/solution_file.hpp"

#include <algorithm>

#include <boost/json/serialize.hpp>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/game/records/fields.hpp"
#include "engine-core/rubik/files/state_file.hpp"
#include "engine-core/rubik/files/values.hpp"
#include "engine-core/rubik/replay.hpp"
#include "engine-core/rubik/turns.hpp"

namespace sixfold::rubik {
namespace {

using records::Fields;
namespace json = boost::json;
using records::Problems;

constexpr std::string_view format = "rubik.move-sequence";
/// A move has no fewer than 9 bytes for each of its values. The limit on bytes also keeps a file
/// well below the format's million moves.
constexpr records::JsonLimits limits{.bytes = max_solution_file_bytes,
                                     .values = max_solution_file_bytes / 4,
                                     .depth = 64,
                                     .exact_integers = true};

std::optional<Move> read_move(const json::value& item, int size, const std::string& path,
                              Problems& problems) {
  if (!item.is_object()) {
    problems.push_back(quote(path) + " must be an object");
    return std::nullopt;
  }
  const std::size_t before = problems.size();
  Fields move(item, path, problems);
  const int axis = move.integer("Axis", 0, 2).value_or(0);
  const int layer = move.integer("Layer", 0, size - 1).value_or(0);
  const json::value* turns = move.find("QuarterTurns");
  const bool whole = turns != nullptr && turns->is_int64();
  const int quarters = whole ? static_cast<int>(turns->get_int64() & 3) : 0;
  if (quarters == 0) move.reject("QuarterTurns", "a whole number that is no multiple of 4");
  move.note_repeats();
  if (problems.size() != before) return std::nullopt;
  return layer_move(static_cast<Axis>(axis), layer, quarters);
}

/// Stops at the first bad move.
Moves read_moves(Fields& file, int size, Problems& problems) {
  Moves moves;
  const json::value* list = file.find("Moves", json::kind::array, "a list of moves");
  if (list == nullptr) return moves;
  for (const json::value& item : list->get_array()) {
    const auto move =
        read_move(item, size, "Moves[" + std::to_string(moves.size()) + "]", problems);
    if (!move) break;
    moves.push_back(*move);
  }
  return moves;
}

/// `Stages` is our addition to the format. Another program may use the key otherwise, or edit the
/// moves and leave it, so it is ignored unless it divides the moves exactly.
std::optional<std::vector<Stage>> named_stages(const json::value* list,
                                               std::span<const Move> layers) {
  if (list == nullptr || !list->is_array()) return std::nullopt;
  std::vector<Stage> stages;
  for (const json::value& item : list->get_array()) {
    Problems ignored;
    Fields stage(item, "", ignored);
    const auto name = stage.string("Name");
    const auto count = stage.integer("Count", 0, static_cast<int>(layers.size()));
    if (!name || !count) return std::nullopt;
    stages.push_back({*name, as_blocks(layers.first(*count))});
    layers = layers.subspan(*count);
  }
  if (!layers.empty()) return std::nullopt;
  return stages;
}

std::optional<std::string> read_hash(Fields& file, std::string_view key) {
  auto hash = file.string(key);
  if (hash && !is_hash(*hash)) file.reject(key, "64 hex digits");
  return hash;
}

Result<void> check_format(Fields& file) {
  const json::value* name = file.find("Format");
  if (name == nullptr || records::text_of(*name) != format) {
    return refuse(ErrorCode::invalid_file,
                  "this is not a solution file: " +
                      (name == nullptr ? "it has no 'Format', with a capital"
                                       : "its 'Format' is " + quote(records::text_of(*name)) +
                                             ", not " + quote(format)));
  }
  const json::value* version = file.find("Version");
  if (version == nullptr || !version->is_int64() || version->get_int64() != 1) {
    return refuse(
        ErrorCode::invalid_file,
        "'Version' must be 1" +
            (version == nullptr ? "" : ", not " + quote(records::compact_json_text(*version))));
  }
  return {};
}

std::string json_string(std::string_view text) { return json::serialize(json::string_view(text)); }

/// Adds a line to the elements of a list.
void add_item(std::string& items, const std::string& item) {
  items += (items.empty() ? "\n" : ",\n") + item;
}

std::string case_hint(const std::string& given, const std::string& actual) {
  return lower_case(given) == actual ? "; its hash would match in lower case" : "";
}

}  // namespace

SolutionFile record_solution(const Cube& start, std::vector<Stage> stages, std::string solver_id) {
  const Cube end = replayed(start, all_moves(stages));
  const bool solved = solves(end, {});
  return {.size = start.size(),
          .input_hash = state_hash(start),
          .solver_id = std::move(solver_id),
          .complete = solved,
          .verified = solved,
          .final_hash = state_hash(end),
          .stages = std::move(stages)};
}

Result<SolutionFile> read_solution(std::string_view text) {
  TRY_ASSIGN(const auto root, parse_json(text, limits));
  Problems problems;
  Fields file(root, "", problems);
  TRY(check_format(file));
  for (const char* key : {"Size", "InputHash", "SolverId", "Moves"}) file.require(key);

  SolutionFile solution{.size = file.integer("Size", min_size, max_size).value_or(max_size),
                        .input_hash = read_hash(file, "InputHash").value_or("")};
  const auto solver = file.string("SolverId");
  if (solver && (trim(*solver).empty() || utf16_length(*solver) > max_label_length)) {
    file.reject("SolverId", "a name of 1 to " + std::to_string(max_label_length) + " characters");
  }
  solution.solver_id = solver.value_or("");
  solution.complete = file.boolean("Complete").value_or(false);
  solution.verified = file.boolean("Verified").value_or(false);
  if (const json::value* hash = file.find("FinalHash"); hash != nullptr && !hash->is_null()) {
    solution.final_hash = read_hash(file, "FinalHash");
  }
  if (solution.verified && (!solution.complete || !solution.final_hash)) {
    file.reject("Verified", "false unless the file is 'Complete' and has a 'FinalHash'");
  }
  const Moves layers = read_moves(file, solution.size, problems);
  file.note_repeats();
  if (!problems.empty()) return refuse(ErrorCode::invalid_file, cube::summary(problems));

  if (auto stages = named_stages(file.find("Stages"), layers)) {
    solution.stages = *std::move(stages);
  } else {
    solution.stages.push_back({"solution", as_blocks(layers)});
  }
  return solution;
}

// A move has one line with no indent, so that the longest solutions fit.
Result<std::string> write_solution(const SolutionFile& file) {
  std::string stages;
  std::string moves;
  for (const Stage& stage : file.stages) {
    int count = 0;
    for (const Move move : stage.moves) {
      for (int layer = move.first; layer <= move.last && moves.size() <= limits.bytes; ++layer) {
        add_item(moves, R"({"Axis":)" + std::to_string(std::to_underlying(move.axis)) +
                            R"(,"Layer":)" + std::to_string(layer) + R"(,"QuarterTurns":)" +
                            std::to_string(move.quarters) + "}");
        ++count;
      }
    }
    add_item(stages, R"({"Name":)" + json_string(stage.name) + R"(,"Count":)" +
                         std::to_string(count) + "}");
  }
  std::string members;
  const auto add = [&members](const std::string& key, const std::string& value) {
    add_item(members, "  " + json_string(key) + ": " + value);
  };
  add("Format", json_string(format));
  add("Version", "1");
  add("Size", std::to_string(file.size));
  add("InputHash", json_string(file.input_hash));
  add("SolverId", json_string(file.solver_id));
  add("Complete", file.complete ? "true" : "false");
  add("Verified", file.verified ? "true" : "false");
  add("FinalHash", file.final_hash ? json_string(*file.final_hash) : "null");
  add("Stages", "[" + stages + "]");
  add("Moves", "[" + moves + "]");
  std::string text = "{" + members + "\n}\n";
  TRY(read_solution(text));
  return text;
}

Result<void> check_resumable(const SolutionFile& file, const Cube& cube) {
  if (file.size != cube.size()) {
    return refuse(ErrorCode::invalid_file, "the solution is for a cube of size " +
                                               std::to_string(file.size) + ", not " +
                                               std::to_string(cube.size()));
  }
  if (const std::string hash = state_hash(cube); file.input_hash != hash) {
    return refuse(ErrorCode::invalid_file, "the solution starts from another cube than this one" +
                                               case_hint(file.input_hash, hash));
  }
  const Moves moves = all_moves(file.stages);
  if (std::ranges::any_of(moves, [&cube](Move move) { return move.last >= cube.size(); })) {
    return refuse(ErrorCode::invalid_file, "a move turns a layer that the cube does not have");
  }
  if (!file.final_hash) return {};
  const std::string reached = state_hash(replayed(cube, moves));
  if (file.final_hash == reached) return {};
  return refuse(ErrorCode::invalid_file, "the moves do not end on the cube that the file records" +
                                             case_hint(*file.final_hash, reached));
}

Result<void> check_solution(const SolutionFile& file, const Cube& cube) {
  TRY(check_resumable(file, cube));
  if (!file.complete) return refuse(ErrorCode::invalid_file, "the solution is not complete");
  if (!file.verified || !file.final_hash) {
    return refuse(ErrorCode::invalid_file, "the solution is not marked as verified");
  }
  if (solves(cube, all_moves(file.stages))) return {};
  return refuse(ErrorCode::invalid_file,
                "the solution is marked as verified, but its moves do not solve the cube");
}

}  // namespace sixfold::rubik
