#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "engine-core/base/huge_pages.hpp"
#include "engine-core/chess/types.hpp"

namespace sixfold::chess {

/// How a stored score relates to the true one.
enum class Bound : std::uint8_t { none, upper, lower, exact };

/// What a search found out about a position. `TtEntry{}` has no move and no bound.
struct TtEntry {
  static constexpr std::int16_t no_evaluation = INT16_MIN;

  Move move{};  ///< May belong to another position with the same key, so it is never trusted.
  std::int16_t score = 0;
  std::int16_t evaluation = no_evaluation;
  std::uint8_t depth = 0;
  Bound bound : 2;
  bool tt_pv : 1;  ///< Whether the position has been a PV node.
  std::uint8_t generation : 5;

  /// Whether the true score is known to be on the same side of `limit` as the stored one.
  [[nodiscard]] bool cuts_at(int limit) const {
    return bound == Bound::exact || bound == (score >= limit ? Bound::lower : Bound::upper);
  }
};

/// All threads share it, without locks.
class TranspositionTable {
 public:
  explicit TranspositionTable(std::size_t megabytes);

  void clear();

  /// Makes what is stored so far the first to be replaced.
  void start_search() { generation_ = (generation_ + 1) % generations; }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&buckets_[index_of(hash)]); }

  /// Scores are given and taken as seen from the root, which is `ply` moves away.
  [[nodiscard]] TtEntry probe(std::uint64_t hash, int ply) const;
  void store(std::uint64_t hash, int ply, TtEntry entry);

  /// In thousandths, by the current search.
  [[nodiscard]] int hash_full() const;

 private:
  static constexpr std::size_t slots = 3;
  static constexpr int generations = 32;

  /// A key is part of the hash mixed with the entry, so a write half seen reads as a miss.
  struct alignas(32) Bucket {
    std::array<std::atomic<std::uint64_t>, slots> entries;
    std::array<std::atomic<std::uint16_t>, slots> keys;
  };

  [[nodiscard]] std::size_t index_of(std::uint64_t hash) const {
    return (hash >> 32) * buckets_.size() >> 32;
  }

  HugeVector<Bucket> buckets_;
  std::uint8_t generation_ = 0;
};

}  // namespace sixfold::chess
