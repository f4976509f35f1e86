#include "engine-core/rubik/files/state_file.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <boost/hash2/sha2.hpp>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/base/utf8.hpp"
#include "engine-core/game/records/fields.hpp"
#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/files/values.hpp"
#include "engine-core/rubik/validation.hpp"

namespace sixfold::rubik {
namespace {

using records::Fields;
namespace json = boost::json;

constexpr std::string_view state_format = "rubik.state";
constexpr int version = 1;
constexpr records::JsonLimits state_limits{.bytes = max_state_file_bytes,
                                           .values = max_state_file_bytes,
                                           .depth = 32,
                                           .exact_integers = true};
constexpr std::array faces{Face::u, Face::r, Face::f, Face::d, Face::l, Face::b};

std::string key_of(Face face) { return {letter(face)}; }

/// The order of UTF-16 units, in which U+E000 to U+FFFF come after all that is above them.
bool ordinal_less(std::string_view left, std::string_view right) {
  const auto rank = [](unsigned char byte) {
    return byte == 0xEE || byte == 0xEF ? byte + 16 : byte;
  };
  return std::ranges::lexicographical_compare(left, right, {}, rank, rank);
}

/// Sorts the keys at every depth, and notes those that are given twice.
void sort_keys(json::value& value, records::Problems& problems) {
  if (json::array* items = value.if_array()) {
    for (json::value& item : *items) sort_keys(item, problems);
  }
  json::object* members = value.if_object();
  if (members == nullptr) return;
  std::vector<std::string_view> keys;
  for (auto& member : *members) {
    if (const auto key = records::repeated_key(member)) {
      problems.push_back(quote(*key) + " is given twice in 'metadata'");
    }
    sort_keys(member.value(), problems);
    keys.emplace_back(member.key());
  }
  std::ranges::sort(keys, ordinal_less);
  json::object sorted;
  for (const std::string_view key : keys) sorted[key] = std::move((*members)[key]);
  value = std::move(sorted);
}

std::optional<Face> colour_of(const json::value& cell) {
  if (const auto id = records::int_of(cell); id >= 1 && id <= 6) return static_cast<Face>(*id - 1);
  const auto named = std::ranges::find(faces, lower_case(records::text_of(cell)), colour_name);
  return named == faces.end() ? std::nullopt : std::optional(*named);
}

void read_face(Fields& grids, Face face, Cube& cube) {
  const int area = cube.size() * cube.size();
  const std::string wanted = "a list of " + std::to_string(area) + " cells";
  const std::string key = key_of(face);
  grids.require(key);
  const json::value* list = grids.find(key, json::kind::array, wanted);
  if (list == nullptr) return;
  const json::array& cells = list->get_array();
  if (std::ssize(cells) != area) {
    grids.reject(key, wanted + ", not " + std::to_string(cells.size()));
    return;
  }
  for (int cell = 0; cell < area; ++cell) {
    const auto colour = colour_of(cells[cell]);
    if (!colour) {
      grids.reject(key, "made of ids from 1 to 6 and colour names, but cell " +
                            std::to_string(cell + 1) + " is " +
                            quote(records::compact_json_text(cells[cell])));
      return;
    }
    cube.paint(std::to_underlying(face) * area + cell, *colour);
  }
}

void check_conventions(Fields& file) {
  const auto order = file.strings("faceOrder");
  if (order && !std::ranges::equal(*order, faces, {}, {}, key_of)) {
    file.reject("faceOrder", R"(["U","R","F","D","L","B"])");
  }
  auto scheme = file.object("colorScheme");
  if (!scheme) return;
  for (const Face face : faces) {
    scheme->require(key_of(face));
    if (const auto colour = scheme->string(key_of(face)); colour && colour != colour_name(face)) {
      scheme->reject(key_of(face), quote(colour_name(face)));
    }
  }
  scheme->finish();
}

void read_labels(Fields& file, StateFile& state, records::Problems& problems) {
  state.source = file.string("source").value_or("");
  if (character_count(state.source) > max_label_length) {
    file.reject("source", "at most " + std::to_string(max_label_length) + " characters long");
  }
  state.created_utc = file.string("createdUtc").value_or("");
  if (!state.created_utc.empty() && !is_timestamp(state.created_utc)) {
    file.reject("createdUtc", "an ISO 8601 timestamp, such as 2030-01-02T03:04:05Z");
  }
  const json::value* given = file.find("metadata", json::kind::object, "an object");
  if (given == nullptr || given->get_object().empty()) return;
  json::value metadata = *given;
  sort_keys(metadata, problems);
  state.metadata = records::compact_json_text(metadata);
}

}  // namespace

std::string state_hash(const Cube& cube) {
  std::string text = "rubik.state|1|" + std::to_string(cube.size()) +
                     "|U=white,R=red,F=green,D=yellow,L=orange,B=blue|";
  for (const Face colour : cube.stickers()) {
    text += {static_cast<char>('1' + std::to_underlying(colour)), ','};
  }
  text.pop_back();
  boost::hash2::sha2_256 sha256;
  sha256.update(text.data(), text.size());
  return to_string(sha256.result());
}

Result<StateFile> read_state(std::string_view text) {
  TRY_ASSIGN(const auto root, parse_json(text, state_limits));
  records::Problems problems;
  Fields file(root, "", problems);
  TRY(check_header(file, state_format, version));
  for (const char* key : {"size", "faceOrder", "colorScheme", "faces"}) file.require(key);
  const auto size = file.integer("size", min_size, max_size);
  check_conventions(file);
  StateFile state{.cube = Cube(size.value_or(min_size))};
  if (auto grids = file.object("faces"); grids && size) {
    for (const Face face : faces) read_face(*grids, face, state.cube);
    grids->finish();
  }
  const std::string hash = file.string("stateHash").value_or("");
  if (!hash.empty() && (!is_hash(hash) || hash != lower_case(hash))) {
    file.reject("stateHash", "empty, or 64 lower-case hex digits");
  }
  read_labels(file, state, problems);
  file.finish();
  if (!problems.empty()) return refuse(ErrorCode::invalid_file, cube::summary(problems));

  if (const auto faults = colour_count_faults(state.cube); !faults.empty()) {
    return refuse(ErrorCode::invalid_file, summary(faults));
  }
  if (const std::string actual = state_hash(state.cube); !hash.empty() && hash != actual) {
    return refuse(ErrorCode::invalid_file,
                  "the stickers have changed since the file was saved, and their hash is now " +
                      actual + "; if that is meant, set 'stateHash' to \"\"");
  }
  return state;
}

Result<Cube> read_cube_file(std::string_view text) {
  TRY(records::refuse_utf16(text));
  // A comment before the JSON is the JSON's fault, and so is a file with nothing in it.
  if (!text.contains('{') && !trim(text).empty()) return parse_facelets(text);
  return read_state(text).transform([](const StateFile& file) { return file.cube; });
}

Result<std::string> write_state(const StateFile& file) {
  const Cube& cube = file.cube;
  const int area = cube.size() * cube.size();
  json::array order;
  json::object scheme;
  json::object grids;
  for (const Face face : faces) {
    order.emplace_back(key_of(face));
    scheme[key_of(face)] = colour_name(face);
    json::array& cells = grids[key_of(face)].emplace_array();
    for (int cell = 0; cell < area; ++cell) {
      cells.emplace_back(std::to_underlying(cube[std::to_underlying(face) * area + cell]) + 1);
    }
  }
  json::object out{{"format", state_format},        {"version", version},
                   {"size", cube.size()},           {"faceOrder", order},
                   {"colorScheme", scheme},         {"faces", grids},
                   {"stateHash", state_hash(cube)}, {"source", file.source},
                   {"createdUtc", file.created_utc}};
  if (!file.metadata.empty()) {
    auto metadata = parse_json(file.metadata, state_limits);
    if (!metadata) return refuse(metadata.error().code, "'metadata': " + metadata.error().message);
    records::Problems found_again_below;
    sort_keys(*metadata, found_again_below);
    if (*metadata != json::object()) out["metadata"] = *std::move(metadata);
  }
  std::string text = records::json_text(out);
  TRY(read_state(text));
  return text;
}

}  // namespace sixfold::rubik
