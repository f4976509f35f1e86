#include "sixfold/base/text.hpp"

#include <doctest/doctest.h>

using namespace sixfold;
using Parts = std::vector<std::string_view>;

TEST_CASE("trim drops a byte-order mark and white space") {
  CHECK(trim("\xEF\xBB\xBF  e4 e5\r\n") == "e4 e5");
  CHECK(trim(" \t").empty());
}

TEST_CASE("words skips runs of white space, and split keeps empty parts") {
  CHECK(words(" a \t b\n") == Parts{"a", "b"});
  CHECK(split("a,,b,", ',') == Parts{"a", "", "b", ""});
}

TEST_CASE("parse_int takes whole numbers that fit, and nothing else") {
  CHECK(parse_int("-12") == -12);
  for (const auto* text : {"", "1x", " 1", "1.5", "99999999999"}) CHECK_FALSE(parse_int(text));
}

TEST_CASE("quote escapes control and non-ASCII bytes, and cuts long text") {
  CHECK(quote("a\n\xFF") == R"('a\x0A\xFF')");
  CHECK(quote("abcdef", 3) == "'abc...'");
}
