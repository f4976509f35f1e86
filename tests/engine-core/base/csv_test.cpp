#include "engine-core/base/csv.hpp"

#include <array>
#include <format>
#include <sstream>

#include <doctest/doctest.h>

using namespace sixfold;

namespace {

constexpr std::array<std::string_view, 1> keys{"name"};

/// Each row as "line:[cell][cell]", or "line:refusal".
std::string rows_of(const std::string& text) {
  std::istringstream stream(text);
  CsvReader reader(stream, keys);
  std::string all;
  while (const auto row = reader.next()) {
    all += std::format("{}{}:", all.empty() ? "" : " ", reader.line());
    if (!*row) all += row->error().message;
    for (const std::string& cell : row->value_or(CsvReader::Row())) all += '[' + cell + ']';
  }
  return all;
}

}  // namespace

TEST_CASE("the header decides the separator, and any line end will do") {
  for (const char separator : {',', ';', '\t', '|'}) {
    for (const char* end : {"\n", "\r\n", "\r"}) {
      const auto text = std::format("Name{0}Age{1}Ada{0} 36 {1}Bob{0}", separator, end);
      CHECK(rows_of(text) == "2:[Ada][36] 3:[Bob][]");
    }
  }
  CHECK(rows_of("Name;Score\nLovelace, Ada;1,5\n") == "2:[Lovelace, Ada][1,5]");
}

TEST_CASE("titles above the header and blank rows are passed over, but counted as lines") {
  CHECK(rows_of("sep=;\nClass 5, autumn\n\nName;Age\n;\nAda;36\n\n") == "6:[Ada][36]");
}

TEST_CASE("a column is found whatever its case, spaces or byte-order mark") {
  std::istringstream text("\xEF\xBB\xBFNAME, Game_URL \n");
  const CsvReader reader(text, keys);
  CHECK(reader.header() == CsvReader::Row{"name", "gameurl"});
  CHECK(reader.column(std::to_array<std::string_view>({"link", "gameurl"})) == 1);
  CHECK(!reader.column(std::to_array<std::string_view>({"age"})));
}

TEST_CASE("without a header every row is data") {
  CHECK(rows_of("Ada;36\nBob;40") == "1:[Ada][36] 2:[Bob][40]");
  CHECK(rows_of("").empty());
}

TEST_CASE("a cell in quotes holds separators, quotes and line ends") {
  const std::string cell = "a, \"b\"\nc";
  CHECK(rows_of("Name,Age\n" + csv_cell(cell) + ",1\nBob,2") == "2:[" + cell + "][1] 4:[Bob][2]");
  CHECK(csv_cell("plain") == "plain");
}

TEST_CASE("an open quote or a huge line costs only its own line") {
  CHECK(rows_of("Name,Age\n\"Ada,1\nBob,2") == "2:a quote is never closed 3:[Bob][2]");
  CHECK(rows_of("Name,Age\n" + std::string(100'000, 'x') + "\nBob,2") ==
        "2:the line is over 16 KB 3:[Bob][2]");
}
