#include "server/http/set_folders.hpp"

#include <cstdint>
#include <utility>
#include <vector>

#include "engine-core/cube/piece.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t megabyte = 1 << 20;
constexpr std::uintmax_t max_total_mb = 256;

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

}  // namespace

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

}  // namespace sixfold::server
