#include "engine-core/chess/engine/transposition_table.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <memory>

#include "engine-core/chess/score.hpp"

namespace sixfold::chess {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

/// An entry gives way to a search of its position that is up to this much shallower.
constexpr int replacement_margin = 4;
constexpr int depth_lost_per_age = 4;

std::uint16_t key_of(std::uint64_t hash, std::uint64_t entry) {
  return static_cast<std::uint16_t>(hash ^ entry ^ entry >> 16 ^ entry >> 32 ^ entry >> 48);
}

/// The table counts the distance of a certain result from the position, not from the root.
std::int16_t shifted(int score, int plies) {
  if (is_certain(score)) score += score > 0 ? plies : -plies;
  return static_cast<std::int16_t>(score);
}

}  // namespace

TranspositionTable::TranspositionTable(std::size_t megabytes)
    : buckets_((megabytes << 20) / sizeof(Bucket)) {}

void TranspositionTable::clear() {
  std::ranges::uninitialized_value_construct(buckets_);
  generation_ = 0;
}

TtEntry TranspositionTable::probe(std::uint64_t hash, int ply) const {
  const Bucket& found = buckets_[index_of(hash)];
  for (std::size_t slot = 0; slot < slots; ++slot) {
    const std::uint64_t bits = found.entries[slot].load(relaxed);
    if (found.keys[slot].load(relaxed) != key_of(hash, bits) || bits == 0) continue;
    auto entry = std::bit_cast<TtEntry>(bits);
    const bool certain = is_certain(entry.score);
    entry.score = shifted(entry.score, -ply);
    // A result so far off that it would pass for an evaluation is of no use.
    if (certain && !is_certain(entry.score)) entry.bound = Bound::none;
    return entry;
  }
  return {};
}

void TranspositionTable::store(std::uint64_t hash, int ply, TtEntry entry) {
  Bucket& found = buckets_[index_of(hash)];
  std::size_t chosen = 0;
  int least_value = std::numeric_limits<int>::max();
  for (std::size_t slot = 0; slot < slots; ++slot) {
    const std::uint64_t bits = found.entries[slot].load(relaxed);
    const auto old = std::bit_cast<TtEntry>(bits);
    if (bits != 0 && found.keys[slot].load(relaxed) == key_of(hash, bits)) {
      const int depth = entry.depth + replacement_margin + (entry.tt_pv ? 2 : 0);
      if (entry.bound != Bound::exact && old.generation == generation_ && depth <= old.depth)
        return;
      if (entry.move == Move::null()) entry.move = old.move;
      chosen = slot;
      break;
    }
    const int age = (generations + generation_ - old.generation) % generations;
    const int value =
        bits == 0 ? -generations * depth_lost_per_age : old.depth - depth_lost_per_age * age;
    if (value < least_value) {
      least_value = value;
      chosen = slot;
    }
  }
  entry.score = shifted(entry.score, ply);
  entry.generation = generation_;
  const auto bits = std::bit_cast<std::uint64_t>(entry);
  found.entries[chosen].store(bits, relaxed);
  found.keys[chosen].store(key_of(hash, bits), relaxed);
}

int TranspositionTable::hash_full() const {
  constexpr std::size_t sampled = 1000;
  std::size_t used = 0;
  for (std::size_t index = 0; index < sampled; ++index) {
    used += std::ranges::count_if(buckets_[index].entries, [this](const auto& slot) {
      const std::uint64_t bits = slot.load(relaxed);
      return bits != 0 && std::bit_cast<TtEntry>(bits).generation == generation_;
    });
  }
  return static_cast<int>(used / slots);
}

}  // namespace sixfold::chess
