#include "engine-core/rubik/small/pairing.hpp"

namespace sixfold::rubik::small {
namespace {

constexpr int horizon = 9;
constexpr int head_keys = edge_count * edge_count * edge_count * edge_count;

bool is_odd_pairing(const Pairing& pairing) {
  Ranker ranker;
  int inversions = 0;
  for (const int edge : pairing) inversions += ranker.next(edge);
  return inversions % 2 == 1;
}

}  // namespace

Pairing pairing_of(const Orbit& wings) {
  Pairing odd_slot_of{};
  for (int slot = 1; slot < orbit_size; slot += 2) odd_slot_of[wings[slot] / 2] = slot / 2;
  Pairing pairing{};
  for (int slot = 0; slot < orbit_size; slot += 2) pairing[slot / 2] = odd_slot_of[wings[slot] / 2];
  return pairing;
}

bool can_be_paired(const Orbit& wings) {
  int edges = 0;
  for (int slot = 0; slot < orbit_size; slot += 2) edges |= 1 << wings[slot] / 2;
  return edges == (1 << edge_count) - 1 && !is_odd_pairing(pairing_of(wings));
}

PairingTable::Shuffle::Shuffle(const Orbit& wings) {
  for (int slot = 0; slot < orbit_size; slot += 2) {
    even_from[slot / 2] = wings[slot] / 2;
    odd_to[wings[slot + 1] / 2] = slot / 2;
  }
}

std::optional<Pairing> PairingTable::pairing_at(int key, int column) {
  Pairing pairing{};
  unsigned unused = (1U << edge_count) - 1;
  for (int place = std::ssize(head) - 1; place >= 0; --place, key /= edge_count) {
    if ((unused >> key % edge_count & 1) == 0) return std::nullopt;
    pairing[head[place]] = key % edge_count;
    unused ^= 1U << key % edge_count;
  }
  const auto take = [&](int rank) {
    unsigned rest = unused;
    for (; rank > 0; --rank) rest &= rest - 1;
    const int edge = std::countr_zero(rest);
    unused ^= 1U << edge;
    return edge;
  };
  int weight = width;
  int choices = 8;
  for (const int edge : tail) {
    weight /= choices--;
    pairing[edge] = take(column / weight);
    column %= weight;
  }
  pairing[10] = take(0);
  pairing[11] = take(0);
  if (is_odd_pairing(pairing)) std::swap(pairing[10], pairing[11]);
  return pairing;
}

PairingTable::PairingTable(const PhaseMoves& moves) {
  for (const FourState& effect : moves.effects) moves_.emplace_back(effect.wings);
  std::vector<Shuffle> inverses;
  for (const Orbit& symmetry : Layout::edges(4).symmetries(Axis::z)) {
    if (symmetry[0] % 2 == 1) continue;
    symmetries_.emplace_back(symmetry);
    inverses.emplace_back(inverted(symmetry));
  }
  rows_ = SymmetryClasses(head_keys, [&](int key) {
    std::vector<int> sources;
    if (const auto pairing = pairing_at(key, 0)) {
      for (const Shuffle& inverse : inverses) sources.push_back(head_key(inverse.of(*pairing)));
    }
    return sources;
  });
}

bool PairingTable::prepare(TableSource& source) {
  Pairing paired{};
  for (int edge = 0; edge < edge_count; ++edge) paired[edge] = edge;
  const auto neighbours = [&](int from, auto reach) {
    const Pairing pairing = *pairing_at(rows_.representative(from / width), from % width);
    for (const Shuffle& move : moves_) {
      const Pairing moved = move.of(pairing);
      const SymmetryClasses::Member row = rows_[head_key(moved)];
      const Pairing next = symmetries_[row.symmetry].of(moved);
      reach(row.number * width + column(next));
      for (unsigned rest = rows_.stabilisers(row.number); rest != 0; rest &= rest - 1) {
        reach(row.number * width + column(symmetries_[std::countr_zero(rest)].of(next)));
      }
    }
  };
  return depths_.prepare(source, {"4x4-pairing", rows_.size() * width, horizon, {index(paired)}},
                         neighbours);
}

int PairingTable::depth(const Pairing& pairing) const {
  return depths_.descend(
      pairing, static_cast<int>(moves_.size()), [&](const Pairing& at) { return index(at); },
      [&](const Pairing& at, int move) { return after(at, move); });
}

}  // namespace sixfold::rubik::small
