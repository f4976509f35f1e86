#include "engine-core/chess/tablebases/inventory.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <set>

#include "engine-core/chess/tablebases/table_check.hpp"

namespace sixfold::chess {
namespace {

namespace fs = std::filesystem;

std::string extension(TableKind kind) { return kind == TableKind::wdl ? ".rtbw" : ".rtbz"; }

class Scanner {
 public:
  void add_folder(const std::string& folder) {
    std::error_code error;
    const fs::path absolute = fs::canonical(folder, error);
    std::set<fs::path> paths;
    if (!error) {
      for (fs::directory_iterator entry(absolute, error), end; !error && entry != end;
           entry.increment(error)) {
        if (kind_of(entry->path())) paths.insert(entry->path());
      }
    }
    if (error) return complain("cannot read the folder " + folder + ": " + error.message());
    if (paths.empty()) return complain("the folder " + folder + " has no .rtbw or .rtbz file");
    if (absolute.string().contains(':')) {
      return complain("cannot use the folder " + absolute.string() + ": its path has a colon");
    }
    if (std::ranges::count(found_.folders, absolute.string()) != 0) return;
    found_.folders.push_back(absolute.string());
    for (const fs::path& path : paths) add_file(path);
  }

  TableInventory finish() {
    int most = 0;
    for (const TableFile& file : found_.files) most = std::max(most, file.material.pieces());
    for (int pieces = min_table_pieces; pieces <= most; ++pieces) {
      found_.coverage.push_back(coverage(pieces));
    }
    return std::move(found_);
  }

 private:
  static std::optional<TableKind> kind_of(const fs::path& path) {
    for (const TableKind kind : {TableKind::wdl, TableKind::dtz}) {
      if (path.extension() == extension(kind)) return kind;
    }
    return std::nullopt;
  }

  void complain(std::string problem) { found_.problems.push_back(std::move(problem)); }

  /// Fathom takes the first copy that it can open, so that is the one to check.
  void add_file(const fs::path& path) {
    const auto material = Material::parse(path.stem().string());
    if (!material) return complain(path.string() + " is not named as a table is, like KRPvKR");
    if (seen_.contains(path.filename().string())) return;
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
      const std::string cause = std::generic_category().message(errno);
      return complain("cannot read " + path.string() + ": " + cause);
    }
    seen_.insert(path.filename().string());

    std::error_code error;
    TableFile file{.path = path.string(), .material = *material, .kind = *kind_of(path)};
    const auto modified = fs::last_write_time(path, error).time_since_epoch();
    file.modified = static_cast<std::int64_t>(modified.count());
    if (const auto bytes = fs::file_size(path, error); !error) file.bytes = bytes;
    const auto checked = check_table(stream, file);
    file.damaged = !checked;
    if (checked) {
      file.wide = checked->wide;
      sound_.insert(path.filename().string());
    } else {
      complain(file.path + " is damaged: " + checked.error().message);
    }
    found_.files.push_back(std::move(file));
  }

  [[nodiscard]] Coverage coverage(int pieces) const {
    Coverage row{.pieces = pieces};
    for (const Material& material : Material::all(pieces)) {
      ++row.endings;
      for (const TableKind kind : {TableKind::wdl, TableKind::dtz}) {
        const std::string name = material.name() + extension(kind);
        if (sound_.contains(name)) {
          ++(kind == TableKind::wdl ? row.wdl : row.dtz);
        } else {
          row.missing.push_back(name);
        }
      }
    }
    return row;
  }

  TableInventory found_;
  std::set<std::string> seen_;
  std::set<std::string> sound_;
};

}  // namespace

TableInventory TableInventory::scan(const std::vector<std::string>& folders) {
  Scanner scanner;
  for (const std::string& folder : folders) scanner.add_folder(folder);
  return scanner.finish();
}

int TableInventory::count(TableKind kind) const {
  return static_cast<int>(std::ranges::count_if(
      files, [kind](const TableFile& file) { return file.kind == kind && !file.damaged; }));
}

int TableInventory::complete_pieces() const {
  int complete = 0;
  for (const Coverage& row : coverage) {
    if (!row.missing.empty()) break;
    complete = row.pieces;
  }
  return complete;
}

}  // namespace sixfold::chess
