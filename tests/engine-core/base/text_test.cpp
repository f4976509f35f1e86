#include "engine-core/base/text.hpp"

#include <doctest/doctest.h>

#include "engine-core/base/utf8.hpp"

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

TEST_CASE("quote shows people their own characters") {
  CHECK(quote("e4×d5 Кф3 ♞ 😀") == "'e4×d5 Кф3 ♞ 😀'");
}

TEST_CASE("quote escapes controls, invisible characters and what is not UTF-8") {
  CHECK(quote("a\n\xFF") == R"('a\x0A\xFF')");
  CHECK(quote("\x7F\u009B\u2028\u200B") == R"('\x7F\xC2\x9B\xE2\x80\xA8\xE2\x80\x8B')");
  // Overlong, a surrogate, and cut short.
  CHECK(quote("\xC0\x80 \xED\xA0\x80 é\xC3") == R"('\xC0\x80 \xED\xA0\x80 é\xC3')");
}

TEST_CASE("quote cuts long text between characters") {
  CHECK(quote("abcdef", 3) == "'abc...'");
  CHECK(quote("Карпов", 5) == "'Ка...'");
  CHECK(quote("Ка", 4) == "'Ка'");
}

TEST_CASE("a code point counts as one character, and so does a byte that is not UTF-8") {
  CHECK(character_count("é♞😀\x80") == 4);
}

TEST_CASE("clean UTF-8 has a space for each control, and marks what is not UTF-8") {
  CHECK(to_clean_utf8("Ré\tt\u0085i\u2029\xE9") == "Ré t i \uFFFD");
}
