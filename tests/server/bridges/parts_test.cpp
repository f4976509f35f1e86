#include <doctest/doctest.h>

#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "server/bridges/api_client.hpp"
#include "server/bridges/display.hpp"
#include "server/bridges/ics/reader.hpp"
#include "server/bridges/lines.hpp"
#include "server/bridges/net/reconnection.hpp"
#include "server/bridges/terms.hpp"
#include "server/outgoing/http.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::bridges {
namespace {

using outgoing::parse_endpoint;
using outgoing::parse_site;

TEST_CASE("lines are the same wherever the bytes are split") {
  const std::string bytes = "one\r\n\n0123456789abcdef\ntwo\nrest";
  for (std::size_t step = 1; step <= bytes.size(); ++step) {
    Lines lines(8);
    std::string seen;
    for (std::size_t at = 0; at < bytes.size(); at += step) {
      for (const auto& line : lines.feed(bytes.substr(at, step))) seen += line.value_or("!") + "|";
    }
    CHECK(seen + lines.partial() == "one||!|two|rest");
  }
}

TEST_CASE("text from a site keeps its letters and loses what steers a terminal") {
  CHECK(printable("Réti ♞") == "Réti ♞");
  CHECK(printable("a\x1B[2Jb\r\nc\xC2\x9Bz") == "a [2Jb  c z");
  CHECK(printable(std::string{'a', '\xE2', '\x80', '\xAE', 'b'}) == "a b");
  CHECK(printable(std::string(1999, 'x') + "éé") == std::string(1999, 'x') + "...");
}

TEST_CASE("the wait after a 429 is a full minute, or what the site asks if that is longer") {
  CHECK(rate_limit_pause(0) == 60'000);
  CHECK(rate_limit_pause(1000) == 60'000);
  CHECK(rate_limit_pause(90'000) == 90'000);
}

TEST_CASE("waits double, and start afresh only after a connection that lasted") {
  net::Reconnection reconnection;
  for (const Millis wait : {250, 500, 1000, 2000, 4000, 8000, 16'000, 16'000}) {
    reconnection.connected(1000);
    CHECK(reconnection.failed(2000) == wait);
  }
  reconnection.connected(1000);
  CHECK(reconnection.failed(1000 + net::Reconnection::steady) == 250);
}

// These only read texts: nothing is looked up or sent.
TEST_CASE("only TLS and loopback may carry a token") {
  for (const char* url : {"https://chess.invalid", "http://127.0.0.1:8080", "http://127.9.9.9",
                          "http://[::1]:8080/", "http://LocalHost"}) {
    CHECK_MESSAGE(parse_site(url).value().confidential(), url);
  }
  for (const char* url : {"http://chess.invalid", "http://127.0.0.1.invalid", "http://192.0.2.1",
                          "http://localhost.invalid", "http://[2001:db8::1]"}) {
    CHECK_FALSE_MESSAGE(parse_site(url).value().confidential(), url);
  }
  for (const char* url : {"", "chess.invalid", "file:///tmp", "http://127.0.0.1@chess.invalid"}) {
    CHECK_FALSE_MESSAGE(parse_site(url).has_value(), url);
  }
  Loop loop;
  const outgoing::Site exposed{.root = "http://127.0.0.1:1", .loopback = false};
  CHECK_THROWS_AS(outgoing::Http(loop, {.site = exposed, .token = "secret"}), SetupError);
}

TEST_CASE("addresses and clocks are read strictly") {
  CHECK(parse_site("http://127.0.0.1:8080/base/").value().root == "http://127.0.0.1:8080/base");
  CHECK(parse_endpoint("[::1]:5000").value().host == "::1");
  for (const char* text : {"localhost", ":5000", "localhost:0", "localhost:65536", "::1"}) {
    CHECK_FALSE_MESSAGE(parse_endpoint(text).has_value(), text);
  }
  CHECK(parse_clock("1.5+2").value().seconds == 90);
  for (const char* text : {"", "5", "5+", "+3", "0+0", "-1+0", "5+3+1", "1.1+0", "181+0"}) {
    CHECK_FALSE_MESSAGE(parse_clock(text).has_value(), text);
  }
}

constexpr std::string_view board_line =
    "<12> r---k--r -P------ -------- ---pP--- -------- -------- -------- R---K--R W 3 1 0 0 1 0 7 "
    "Ann Bob 1 2 12 12 11 119 -4 30 P/d7-d5 (0:06) d5 0 1 0";

TEST_CASE("style 12 gives the position with its rights, and moves go back in the server's form") {
  const auto board = ics::parse_style12(board_line).value();
  CHECK(chess::to_fen(board.position.value()) == "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w Kq d6 0 30");
  CHECK(board.game == 7);
  CHECK(board.our_turn);
  CHECK(board.seconds == std::array{119, -4});
  for (const auto& [typed, sent] :
       {std::pair{"O-O", "o-o"}, {"exd6", "e5d6"}, {"bxa8=N", "b7a8=n"}}) {
    CHECK(ics::move_text(chess::parse_move(*board.position, typed).value()) == sent);
  }
  CHECK_FALSE(ics::parse_style12(board_line.substr(0, 120)).has_value());
}

TEST_CASE("an ICS is read byte by byte, and chat cannot pass for a board or a prompt") {
  const std::string bytes = "Hello\n\rlogin: \n\rpassword: \xFF\xFB\x01\xFF\xFC\x01\n\rfics% \a" +
                            std::string(board_line) +
                            "\n\rfics% Eve tells you: " + std::string(board_line) +
                            "\n\rpassword: \n\r";
  ics::Reader reader;
  std::string kinds;
  for (const char byte : bytes) {
    for (const auto& message : reader.feed({&byte, 1})) kinds += "tpbge"[message.index()];
  }
  CHECK(kinds == "tpppbtt");
}

}  // namespace
}  // namespace sixfold::server::bridges
