#include "engine-core/chess/tablebases/tablebases.hpp"

#include <algorithm>
#include <array>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/tablebases/fathom.hpp"

// Opening and reporting. Probes are in probes.cpp, so that an engine links no file handling.
namespace sixfold::chess {
namespace {

std::string describe(const Coverage& row) {
  constexpr std::size_t most_named = 6;
  const std::string of_all = " of " + std::to_string(row.endings);
  std::string line = std::to_string(row.pieces) + " pieces: " + std::to_string(row.wdl) + of_all +
                     " WDL, " + std::to_string(row.dtz) + of_all + " DTZ; ";
  line += row.missing.empty() ? "complete" : "missing";
  for (std::size_t i = 0; i < std::min(row.missing.size(), most_named); ++i) {
    line += " " + row.missing[i];
  }
  if (row.missing.size() > most_named) {
    line += " and " + std::to_string(row.missing.size() - most_named) + " more";
  }
  return line;
}

}  // namespace

std::string_view name(Wdl wdl) {
  constexpr std::array names{"loss", "blessed-loss", "draw", "cursed-win", "win"};
  return names[static_cast<int>(wdl) - static_cast<int>(Wdl::loss)];
}

Tablebases::Tablebases(const std::vector<std::string>& folders, std::string_view library)
    : inventory_(TableInventory::scan(folders)), problems_(inventory_.problems) {
  if (inventory_.count(TableKind::wdl) == 0) {
    if (inventory_.count(TableKind::dtz) != 0) {
      problems_.emplace_back("DTZ tables (.rtbz) cannot be probed without WDL tables (.rtbw)");
    }
    return;
  }
  const auto fathom = Fathom::open(std::string(library), inventory_);
  if (!fathom) {
    problems_.push_back("probing needs the Fathom library (Debian's package is libfathom1): " +
                        fathom.error().message);
    return;
  }
  fathom_ = *fathom;
  for (const Coverage& row : inventory_.coverage) {
    if (row.wdl > 0) max_pieces_ = row.pieces;
  }
}

std::vector<std::string> Tablebases::split_path(std::string_view path) {
  std::vector<std::string> folders;
  for (const std::string_view part : split(path, ':')) {
    if (!trim(part).empty() && trim(part) != "<empty>") folders.emplace_back(trim(part));
  }
  return folders;
}

std::vector<std::string> Tablebases::report() const {
  std::vector<std::string> lines{
      std::to_string(inventory_.count(TableKind::wdl)) + " WDL and " +
      std::to_string(inventory_.count(TableKind::dtz)) + " DTZ tables; " +
      (max_pieces_ > 0 ? "probing up to " + std::to_string(max_pieces_) + " pieces"
                       : "not probing")};
  for (const Coverage& row : inventory_.coverage) lines.push_back(describe(row));
  for (const TableFile& file : inventory_.files) {
    if (fathom_ == nullptr || !fathom_->misreads(file)) continue;
    lines.push_back(file.path +
                    " is not used: its 16-bit distances need a Fathom of 2025 or later");
  }
  lines.insert(lines.end(), problems_.begin(), problems_.end());
  return lines;
}

}  // namespace sixfold::chess
