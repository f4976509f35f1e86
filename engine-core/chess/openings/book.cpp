#include "engine-core/chess/openings/book.hpp"

#include <algorithm>
#include <functional>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/openings/built_in.hpp"

namespace sixfold::chess {
namespace {

bool stands_for(std::uint16_t code, Move move, Variant variant) {
  if (code == polyglot_move(move)) return true;
  // Against the format, some books castle as UCI does.
  return move.kind() == Move::castling && variant == Variant::standard &&
         code == polyglot_move({move.from(), castled_king(move.from(), move.to())});
}

}  // namespace

std::shared_ptr<const Book> Book::built_in() {
  static const auto book = [] {
    auto unpacked = std::make_shared<Book>();
    for (auto data = packed_book(); !data.empty(); data.remove_prefix(PolyglotEntry::bytes)) {
      unpacked->entries_.push_back(PolyglotEntry::read(data));
    }
    return unpacked;
  }();
  return book;
}

std::vector<BookMove> Book::moves(const Position& position, std::uint64_t key) const {
  const auto entries = std::ranges::equal_range(entries_, key, {}, &PolyglotEntry::key);
  if (entries.empty()) return {};
  std::vector<BookMove> found;
  for (const Move move : legal_moves(position)) {
    std::uint64_t weight = 0;
    for (const PolyglotEntry& entry : entries) {
      if (stands_for(entry.move, move, position.variant())) weight += entry.weight;
    }
    if (weight == 0) continue;
    const auto lighter = std::ranges::upper_bound(found, weight, std::greater{}, &BookMove::weight);
    found.insert(lighter, {move, weight});
  }
  return found;
}

std::vector<BookMove> Book::moves(const Position& position) const {
  auto found = moves(position, polyglot_key(position));
  for (const std::uint64_t key : polyglot_keys_with_illegal_en_passant(position)) {
    if (found.empty()) found = moves(position, key);
  }
  return found;
}

std::optional<Move> Book::pick(const Position& position, std::uint64_t seed) const {
  const auto choices = moves(position);
  std::uint64_t total = 0;
  for (const BookMove& choice : choices) total += choice.weight;
  if (total == 0) return std::nullopt;
  std::uint64_t ticket = split_mix(split_mix(seed) ^ position.hash()) % total;
  auto chosen = choices.begin();
  for (; ticket >= chosen->weight; ++chosen) ticket -= chosen->weight;
  return chosen->move;
}

}  // namespace sixfold::chess
