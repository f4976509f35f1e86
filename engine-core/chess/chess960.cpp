#include "engine-core/chess/chess960.hpp"

#include <array>
#include <cassert>
#include <string_view>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/fen.hpp"

namespace sixfold::chess {
namespace {

/// Whether one array could have given both sides these castling rooks.
bool mirror_each_other(const Board& board, Bitboard rooks) {
  const Bitboard whites = rooks & home_rank(white);
  const Bitboard blacks = (rooks & home_rank(black)) >> first(home_rank(black));
  if (whites == 0 || blacks == 0) return true;
  const Square white_king = board.king_square(white);
  const Bitboard west = bit(white_king) - 1;
  return file_of(white_king) == file_of(board.king_square(black)) &&
         !several((whites | blacks) & west) && !several((whites | blacks) & ~west);
}

}  // namespace

std::string chess960_start(int number) {
  assert(number >= 0 && number < chess960_start_count);
  constexpr std::array<std::string_view, 10> other_five{
      "nnrkr", "nrnkr", "nrknr", "nrkrn", "rnnkr", "rnknr", "rnkrn", "rknnr", "rknrn", "rkrnn"};

  // The number's digits, in bases 4, 4, 6 and 10, place the bishops, the queen and the rest.
  const int light_bishop = 2 * (number % 4) + 1;
  const int dark_bishop = 2 * (number / 4 % 4);
  std::string others(other_five.at(number / 96));
  others.insert(number / 16 % 6, "q");

  std::string black_row;
  std::string white_row;
  auto next = others.begin();
  for (int file = 0; file < 8; ++file) {
    black_row += file == light_bishop || file == dark_bishop ? 'b' : *next++;
    white_row += static_cast<char>(black_row.back() - 'a' + 'A');
  }
  return black_row + "/pppppppp/8/8/8/8/PPPPPPPP/" + white_row + " w KQkq - 0 1";
}

Variant implied_variant(std::string_view fen) {
  auto setup = parse_setup(fen, Variant::standard);
  if (!setup) return Variant::standard;
  const Bitboard standard_rights = usable_rights(*setup);
  setup->variant = Variant::chess960;
  const Bitboard rights = usable_rights(*setup);
  if (rights == standard_rights) return Variant::standard;

  const auto fields = words(trim(fen));
  const std::string_view letters = fields.at(2);
  const Bitboard rooks = rights & (home_rank(white) | home_rank(black));
  const bool names_files = letters.find_first_not_of("KQkq-") != std::string_view::npos;
  // In Double Chess960 the sides start from different arrays.
  const bool plausible =
      fields[0].contains("/pppppppp/8/8/8/8/PPPPPPPP/") || mirror_each_other(setup->board, rooks);
  const bool meant = names_files || (count(rooks) == std::ssize(letters) && plausible);
  return meant ? Variant::chess960 : Variant::standard;
}

}  // namespace sixfold::chess
