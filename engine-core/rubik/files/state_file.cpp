#include "engine-core/rubik/files/state_file.hpp"

#include <algorithm>
#include <array>

#include "engine-core/base/text.hpp"
#include "engine-core/game/records/fields.hpp"
#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/files/values.hpp"
#include "engine-core/rubik/validation.hpp"

namespace sixfold::rubik {
namespace {

using records::Fields;
using records::Json;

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
void sort_keys(Json& value, records::Problems& problems) {
  if (value.kind == Json::Kind::object) {
    std::ranges::sort(value.items, ordinal_less, &Json::key);
    const auto twice = std::ranges::adjacent_find(value.items, {}, &Json::key);
    if (twice != value.items.end()) {
      problems.push_back(quote(twice->key) + " is given twice in 'metadata'");
    }
  }
  for (Json& item : value.items) sort_keys(item, problems);
}

std::optional<Face> colour_of(const Json& cell) {
  if (cell.kind == Json::Kind::integer && cell.number >= 1 && cell.number <= 6) {
    return static_cast<Face>(cell.number - 1);
  }
  if (cell.kind != Json::Kind::string) return std::nullopt;
  const auto named = std::ranges::find(faces, lower_case(cell.text), colour_name);
  return named == faces.end() ? std::nullopt : std::optional(*named);
}

void read_face(Fields& grids, Face face, Cube& cube) {
  const int area = cube.size() * cube.size();
  const std::string wanted = "a list of " + std::to_string(area) + " cells";
  const std::string key = key_of(face);
  grids.require(key);
  const Json* cells = grids.find(key, Json::Kind::array, wanted);
  if (cells == nullptr) return;
  if (std::ssize(cells->items) != area) {
    grids.reject(key, wanted + ", not " + std::to_string(cells->items.size()));
    return;
  }
  for (int cell = 0; cell < area; ++cell) {
    const auto colour = colour_of(cells->items[cell]);
    if (!colour) {
      grids.reject(key, "made of ids from 1 to 6 and colour names, but cell " +
                            std::to_string(cell + 1) + " is " +
                            quote(compact_json_text(cells->items[cell])));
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
  const Json* given = file.find("metadata", Json::Kind::object, "an object");
  if (given == nullptr || given->items.empty()) return;
  Json metadata = *given;
  sort_keys(metadata, problems);
  state.metadata = compact_json_text(metadata);
}

}  // namespace

Result<StateFile> read_state(std::string_view text) {
  const auto json = parse_json(text, state_limits);
  if (!json) return std::unexpected(json.error());
  records::Problems problems;
  Fields file(*json, "", problems);
  if (const auto header = check_header(file, state_format, version); !header) {
    return std::unexpected(header.error());
  }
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
  if (const auto utf8 = records::refuse_utf16(text); !utf8) return std::unexpected(utf8.error());
  // A comment before the JSON is the JSON's fault, and so is a file with nothing in it.
  if (!text.contains('{') && !trim(text).empty()) return parse_facelets(text);
  return read_state(text).transform([](const StateFile& file) { return file.cube; });
}

Result<std::string> write_state(const StateFile& file) {
  const Cube& cube = file.cube;
  const int area = cube.size() * cube.size();
  Json order{.kind = Json::Kind::array};
  Json scheme{.kind = Json::Kind::object};
  Json grids{.kind = Json::Kind::object};
  for (const Face face : faces) {
    order.items.push_back(Json::of(key_of(face)));
    scheme.add(key_of(face), Json::of(std::string(colour_name(face))));
    Json cells{.kind = Json::Kind::array};
    for (int cell = 0; cell < area; ++cell) {
      const Face colour = cube[std::to_underlying(face) * area + cell];
      cells.items.push_back(Json::of(std::to_underlying(colour) + 1));
    }
    grids.add(key_of(face), std::move(cells));
  }
  Json json = records::file_header(state_format, version);
  json.add("size", Json::of(cube.size()));
  json.add("faceOrder", std::move(order));
  json.add("colorScheme", std::move(scheme));
  json.add("faces", std::move(grids));
  json.add("stateHash", Json::of(state_hash(cube)));
  json.add("source", Json::of(file.source));
  json.add("createdUtc", Json::of(file.created_utc));
  if (!file.metadata.empty()) {
    auto metadata = parse_json(file.metadata, state_limits);
    if (!metadata) return refuse(metadata.error().code, "'metadata': " + metadata.error().message);
    records::Problems found_again_below;
    sort_keys(*metadata, found_again_below);
    if (metadata->kind != Json::Kind::object || !metadata->items.empty()) {
      json.add("metadata", *std::move(metadata));
    }
  }
  std::string text = json_text(json);
  if (const auto read = read_state(text); !read) return std::unexpected(read.error());
  return text;
}

}  // namespace sixfold::rubik
