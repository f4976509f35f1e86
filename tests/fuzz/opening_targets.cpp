#include <algorithm>
#include <sstream>

#include "engine-core/base/encoding/decoded_stream.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/openings/book.hpp"
#include "engine-core/chess/openings/names.hpp"
#include "tests/fuzz/targets.hpp"

namespace sixfold::fuzz {

using namespace chess;

bool polyglot_book(std::string_view input) {
  constexpr int most_plies = 40;
  std::istringstream stream{std::string(input)};
  const auto book = Book::read(stream, "input");
  if (!accepted(book)) return false;
  Position position = *parse_fen(start_fen);
  for (int ply = 0; ply < most_plies; ++ply) {
    const auto moves = book->moves(position);
    const auto picked = book->pick(position, input.size());
    require(picked.has_value() != moves.empty(), "a book picks a move if it has one");
    if (!picked) break;
    require(std::ranges::count(moves, *picked, &BookMove::move) == 1, "a pick is listed once");
    require(std::ranges::count(legal_moves(position), *picked) == 1, "a pick is legal");
    position = position.after(*picked);
  }
  return true;
}

bool opening_names(std::string_view input) {
  encoding::DecodedStream stream(std::make_unique<std::istringstream>(std::string(input)));
  const auto names = OpeningNames::read(stream, "input");
  if (!accepted(names)) return false;
  const Position position = parse_fen(start_fen)->after({square_at(4, 1), square_at(4, 3)});
  if (const auto opening = names->find(position)) {
    std::string quoted;
    for (const char c : opening->name) quoted.append(c == '"' ? 2 : 1, c);
    std::istringstream again(opening->eco + "\t\"" + quoted + "\"\t1. e4");
    require(read_back(OpeningNames::read(again, "again")).find(position) == opening,
            "a name reads back as itself");
  }
  return true;
}

}  // namespace sixfold::fuzz
