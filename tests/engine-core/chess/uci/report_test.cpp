#include "engine-core/chess/uci/report.hpp"

#include "engine-core/base/text.hpp"
#include "tests/engine-core/chess/positions.hpp"

namespace sixfold::uci {
namespace {

SearchResult after(std::initializer_list<std::string_view> lines) {
  Report report(chess::position_of(chess::start_fen), 1);
  for (const std::string_view line : lines) report.note(words(line));
  return report.finish("e2e4").value();
}

TEST_CASE("a score counts without a line, and is not wiped by a line without one") {
  CHECK(after({"info depth 5 score cp 900"}).lines.at(0).score == 900);
  const auto apart = after({"info depth 5", "info score mate 3", "info pv e2e4 e7e5"});
  CHECK(apart.depth == 5);
  CHECK(apart.lines.at(0).mate == 3);
  CHECK(apart.lines.at(0).actions.size() == 2);
}

TEST_CASE("a depth counts only once it has a score") {
  CHECK(after({"info depth 5 pv e2e4"}).depth == 0);
  CHECK(after({"info depth 5 score cp 9 pv e2e4", "info depth 6 currmove d2d4"}).depth == 5);
}

}  // namespace
}  // namespace sixfold::uci
