#include "sixfold/chess/chess960.hpp"

#include <array>
#include <cassert>
#include <string_view>

namespace sixfold::chess {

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

}  // namespace sixfold::chess
