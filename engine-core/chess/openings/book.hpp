#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine-core/chess/openings/polyglot.hpp"

namespace sixfold::chess {

struct BookMove {
  Move move;
  std::uint64_t weight;  ///< Above 0. It has meaning only beside the position's other weights.

  bool operator==(const BookMove&) const = default;
};

/// An opening book, held in memory. Any number of threads may read one.
class Book {
 public:
  static constexpr std::size_t max_bytes = std::size_t{1} << 30;

  /// The main lines of the ECO set. Empty in a build without that set: see `no_built_in_openings`.
  static std::shared_ptr<const Book> built_in();

  /// Reads a Polyglot file, sorted or not. A move that is listed twice has its weights added, and
  /// one of weight 0 is ignored. A refusal names the file.
  static Result<Book> load(const std::string& path);

  /// The same from a stream, which a refusal calls `name`.
  static Result<Book> read(std::istream& stream, const std::string& name);

  /// The number of entries that can be played.
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// The book's legal moves in a position, each once, the heaviest first.
  [[nodiscard]] std::vector<BookMove> moves(const Position& position) const;

  /// One of `moves`, with a chance in proportion to its weight. Seed and position fix the choice,
  /// and one seed can serve for a whole game.
  [[nodiscard]] std::optional<Move> pick(const Position& position, std::uint64_t seed) const;

 private:
  [[nodiscard]] std::vector<BookMove> moves(const Position& position, std::uint64_t key) const;

  std::vector<PolyglotEntry> entries_;  ///< Sorted by key.
};

}  // namespace sixfold::chess
