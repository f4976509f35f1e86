#include "server/hosting/relay/relay.hpp"

#include <deque>

#include <boost/json/value.hpp>
#include <doctest/doctest.h>

using namespace sixfold;
using namespace sixfold::server;
using Lines = std::vector<std::string>;

namespace {

/// Node 1 talks to node 2 over a wire that the test can cut.
struct Pair {
  Pair() {
    const std::vector<Node> roster{{1, "one"}, {2, "two"}};
    one.set_roster(1, roster);
    two.set_roster(2, roster);
    carry();
    two.on("say", [this](NodeId /*from*/, auto& text) { heard.emplace_back(text.as_string()); });
    one.on_link([this](auto& change) { heard.emplace_back(change.gone ? "gone" : "one anew"); });
    two.on_link([this](auto& /*change*/) { heard.emplace_back("two anew"); });
  }

  Relay::Wire wire() {
    return [this](const std::string& channel, std::string frame) {
      CHECK(frame.size() < 8000);
      frames.emplace_back(channel == "one" ? &one : &two, std::move(frame));
    };
  }

  void flush() {
    bool flushed = false;
    loop.post([&] { flushed = true; });
    loop.run_until([&] { return flushed; });
  }

  void carry() {
    for (flush(); !frames.empty(); flush()) {
      for (const auto& [relay, frame] : std::exchange(frames, {})) relay->receive(frame);
    }
  }

  Loop loop;
  std::deque<std::pair<Relay*, std::string>> frames;
  Relay one{loop, wire()};
  Relay two{loop, wire()};
  Lines heard;
};

}  // namespace

TEST_CASE("a long message arrives whole and in order, and no frame splits a character") {
  std::string text;
  for (int i = 0; i < 9000; ++i) text += "é😀\n";
  Pair pair;
  pair.one.send(2, "say", text.c_str());
  pair.one.send(2, "say", "after");
  pair.flush();
  REQUIRE(pair.frames.size() > 5);
  for (const auto& [relay, frame] : pair.frames) {
    CHECK((parse_frame(frame)->text.front() & 0xc0) != 0x80);
  }
  pair.carry();
  CHECK(pair.heard == Lines{text, "after"});
}

TEST_CASE("both ends notice a lost frame, and no part of its message is delivered") {
  Pair pair;
  pair.one.ask(2, "say", std::string(2 * Frame::max_text_bytes, 'x').c_str(),
               [&](auto* answer) { pair.heard.emplace_back(answer ? "answered" : "unanswered"); });
  pair.one.send(2, "say", "after");
  pair.flush();
  pair.frames.pop_front();
  pair.carry();
  CHECK(pair.heard == Lines{"two anew", "after", "one anew", "unanswered"});
}

TEST_CASE("a node without a lease is not heard, and what it was asked goes unanswered") {
  Pair pair;
  pair.one.serve("ask", [&](NodeId /*from*/, auto& /*question*/, const auto& /*reply*/) {
    pair.heard.emplace_back("asked");
  });
  pair.one.ask(2, "unknown", 0, [&](auto* answer) { CHECK(answer == nullptr); });
  pair.one.set_roster(1, {});
  pair.two.send(1, "ask", 0);
  pair.one.receive("not a frame");
  pair.carry();
  CHECK(pair.heard == Lines{"gone"});
  CHECK(pair.one.alone());
}
