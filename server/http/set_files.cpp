// The operator's sets are read into memory at the start. A file's address is made of its content's
// hash: no path reaches another file, and a browser may keep it for good.
#include <filesystem>

#include <boost/json/value.hpp>

#include "engine-core/cube/piece.hpp"
#include "server/http/files.hpp"
#include "server/http/router.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/secrets.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

constexpr std::uintmax_t megabyte = 1 << 20;
constexpr std::uintmax_t max_total_mb = 256;
constexpr std::size_t hash_length = 20;

/// For someone who opens an SVG as a page. It may style itself, and do nothing else.
constexpr const char* sandbox =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

/// The file of each part that a set has, such as "white_pawn".
using SetParts = std::map<std::string, fs::path>;
using SetFolders = std::map<std::string, SetParts>;  ///< By name.

/// What one kind of set holds.
struct SetKind {
  /// A part and a place where it may be. Of two places for one part, the first counts.
  std::vector<std::pair<std::string, std::string>> places;
  std::uintmax_t max_file_mb = 0;
};

template <class Visit>
void for_each_piece(Visit visit) {
  for (const std::string_view color : {"white", "black"}) {
    for (const cube::PieceType type : cube::all_piece_types) {
      visit(std::string(color) + '_' + std::string(cube::type_name(type)),
            std::string{color[0], cube::letter_of(type)});
    }
  }
}

SetParts find_parts(const fs::path& set, const SetKind& kind) {
  SetParts parts;
  for (const auto& [part, place] : kind.places) {
    const fs::path file = set / place;
    if (parts.contains(part) || !fs::is_regular_file(file)) continue;
    if (*fs::canonical(file).lexically_relative(fs::canonical(set)).begin() == "..") {
      throw SetupError(file.string() + " is a link that leads out of its set");
    }
    if (fs::file_size(file) > kind.max_file_mb * megabyte) {
      throw SetupError(file.string() + " is larger than " + std::to_string(kind.max_file_mb) +
                       " MB");
    }
    parts[part] = file;
  }
  return parts;
}

SetFolders search(const fs::path& folder, const SetKind& kind) {
  if (auto parts = find_parts(folder, kind); !parts.empty()) {
    return {{fs::canonical(folder).filename(), std::move(parts)}};
  }
  SetFolders sets;
  std::uintmax_t total = 0;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || !entry.is_directory()) continue;
    auto parts = find_parts(entry.path(), kind);
    for (const auto& [part, file] : parts) total += fs::file_size(file);
    if (!parts.empty()) sets[name] = std::move(parts);
  }
  if (total > max_total_mb * megabyte) {
    throw SetupError("the sets in " + folder.string() + " are larger than " +
                     std::to_string(max_total_mb) + " MB together");
  }
  return sets;
}

SetFolders find_sets(const std::string& folder, const SetKind& kind) {
  if (folder.empty()) return {};
  try {
    SetFolders sets = search(folder, kind);
    if (!sets.empty()) return sets;
  } catch (const fs::filesystem_error& error) {
    throw SetupError("cannot read " + error.path1().string() + ": " + error.code().message());
  }
  throw SetupError(folder + " holds no set: there is no such file as NAME/" +
                   kind.places.front().second);
}

SetFolders find_piece_sets(const std::string& folder) {
  SetKind images{.max_file_mb = 1};
  for_each_piece([&](const std::string& part, const std::string& short_name) {
    for (const char* ending : {".svg", ".png", ".webp"}) {
      images.places.emplace_back(part, part + ending);
      images.places.emplace_back(part, short_name + ending);
    }
  });
  return find_sets(folder, images);
}

SetFolders find_model_sets(const std::string& folder) {
  SetKind models{.max_file_mb = 16};
  for_each_piece([&](const std::string& part, const std::string& /*short_name*/) {
    models.places.emplace_back(part, "Pieces/" + part + ".obj");
  });
  models.places.emplace_back("light_tile", "Board/light_tile.obj");
  models.places.emplace_back("dark_tile", "Board/dark_tile.obj");
  return find_sets(folder, models);
}

const char* content_type(std::string_view address) {
  if (address.ends_with(".svg")) return "image/svg+xml";
  if (address.ends_with(".png")) return "image/png";
  return address.ends_with(".webp") ? "image/webp" : "model/obj";
}

/// Reads the sets' files into `responses`, by address, and lists them as in `Sets` of openapi.json.
json::array load_sets(const SetFolders& sets, std::map<std::string, net::Response>& responses) {
  json::array list;
  for (const auto& [name, parts] : sets) {
    json::object addresses;
    for (const auto& [part, file] : parts) {
      const auto body = net::share(read_file(file));
      const std::string address =
          "/sets/" + digest_text(*body, hash_length) + '/' + part + file.extension().string();
      responses[address] = {.headers = {{"Content-Type", content_type(address)},
                                        {"Cache-Control", "max-age=31536000, immutable"},
                                        {"Content-Security-Policy", sandbox}},
                            .body = body};
      addresses[part] = address;
    }
    list.push_back(json::object{{"name", name}, {"files", std::move(addresses)}});
  }
  return list;
}

Reply list_sets(const net::Response& listing, const Call& /*call*/) { co_return listing; }

}  // namespace

void add_set_files(Router& router, const std::string& pieces, const std::string& models) {
  std::map<std::string, net::Response> files;
  const json::object sets{{"pieces", load_sets(find_piece_sets(pieces), files)},
                          {"models", load_sets(find_model_sets(models), files)}};
  router.add("GET /api/v1/sets", Access::open, std::bind_front(list_sets, reply_with(sets)));
  router.add_fixed(std::move(files));
}

void check_set_files(const std::string& pieces, const std::string& models) {
  find_piece_sets(pieces);
  find_model_sets(models);
}

}  // namespace sixfold::server
