#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine-core/chess/history.hpp"

namespace sixfold::chess {

struct Opening {
  std::string eco;   ///< From A00 to E99.
  std::string name;  ///< Valid UTF-8, such as "Sicilian Defense: Najdorf Variation".

  bool operator==(const Opening&) const = default;
};

/// The names of positions, by whatever moves they are reached. Any number of threads may read one.
class OpeningNames {
 public:
  static constexpr std::size_t max_file_bytes = 64 << 20;

  /// The ECO set. Empty in a build without it: see `no_built_in_openings`.
  static std::shared_ptr<const OpeningNames> built_in();

  /// Wraps the bytes of a file in a stream of UTF-8.
  using Decoder = std::unique_ptr<std::istream> (*)(std::unique_ptr<std::istream> bytes);

  /// Reads files in Lichess's TSV format; a folder stands for its *.tsv files in order of name. The
  /// first name given to a position counts. A refusal names the file and the line. Without a
  /// decoder the files must be UTF-8.
  static Result<OpeningNames> load(const std::vector<std::string>& paths, Decoder decode = nullptr);

  /// The same from one stream, which a refusal calls `name`.
  static Result<OpeningNames> read(std::istream& stream, const std::string& name);

  /// The number of named positions.
  [[nodiscard]] std::size_t size() const { return by_key_.size(); }
  [[nodiscard]] bool empty() const { return by_key_.empty(); }

  [[nodiscard]] std::optional<Opening> find(const Position& position) const;

  /// The opening of a game: that of its last position with a name.
  [[nodiscard]] std::optional<Opening> find(const History& game) const;

 private:
  std::unordered_map<std::uint64_t, Opening> by_key_;  ///< By `polyglot_key`.
};

}  // namespace sixfold::chess
