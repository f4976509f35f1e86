#include "server/hosting/relay/relay.hpp"

#include <deque>

#include <doctest/doctest.h>

#include "engine-core/base/split_mix.hpp"
#include "tests/server/support/await.hpp"

using namespace sixfold;
using namespace sixfold::server;
using Lines = std::vector<std::string>;

namespace {

struct Say {
  static constexpr std::string_view topic = "say";
  using Answer = std::string;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Say, (), (text))

Awaitable<std::string> echo(NodeId /*from*/, Say say) {
  if (say.text == "throw") throw std::runtime_error("a bug");
  if (say.text.empty()) co_return std::unexpected(Error{ErrorCode::rate_limited, "hush", 7});
  co_return say.text;
}

/// Node 1 talks to node 2 over a wire that the test can cut.
struct Pair {
  Pair() {
    const std::vector<Node> roster{{1, "one"}, {2, "two"}};
    one.set_roster(1, roster);
    two.set_roster(2, roster);
    carry();
    two.on<Say>([this](NodeId /*from*/, const Say& say) { heard.push_back(say.text); });
    one.on_link([this](auto& change) { heard.emplace_back(change.gone ? "gone" : "one anew"); });
    two.on_link([this](auto& /*change*/) { heard.emplace_back("two anew"); });
  }

  Relay::Wire wire() {
    return [this](const std::string& channel, std::string frame) {
      CHECK(frame.size() < 8000);
      texts += parse_frame(frame)->text;
      frames.emplace_back(channel == "one" ? &one : &two, std::move(frame));
    };
  }

  void flush() { test::flush(loop); }

  void carry() {
    for (flush(); !frames.empty(); flush()) {
      for (const auto& [relay, frame] : std::exchange(frames, {})) relay->receive(frame);
      flush();  // Services start.
    }
  }

  void ask(std::string text) {
    test::start(loop, one.ask(2, Say{std::move(text)}), [this](const auto& answer) {
      if (answer) return heard.push_back(answer->value_or("unanswered"));
      heard.push_back(std::format("{} {}", answer.error().code_name(), answer.error().retry_after));
    });
    flush();
  }

  Loop loop;
  std::deque<std::pair<Relay*, std::string>> frames;
  std::string texts;  ///< Of all frames.
  Relay one{loop, wire()};
  Relay two{loop, wire()};
  Lines heard;
};

}  // namespace

TEST_CASE("a long message arrives whole and in order, and no frame splits a character") {
  std::string text;
  for (int i = 0; i < 9000; ++i) text += "é😀\n";
  Pair pair;
  pair.one.send(2, Say{text});
  pair.one.send(2, Say{"after"});
  pair.flush();
  REQUIRE(pair.frames.size() > 5);
  for (const auto& [relay, frame] : pair.frames) {
    CHECK((parse_frame(frame)->text.front() & 0xc0) != 0x80);
  }
  pair.carry();
  CHECK(pair.heard == Lines{text, "after"});
}

TEST_CASE("a lost frame is sent again, and nothing else is") {
  Pair pair;
  for (const char* text : {"before", "lost", "after"}) {
    pair.one.send(2, Say{text});
    pair.flush();
  }
  pair.frames.erase(pair.frames.begin() + 1);
  pair.texts.clear();
  pair.carry();
  CHECK(pair.heard == Lines{"before", "lost", "after"});
  CHECK(pair.texts == "say 0 {\"text\":\"lost\"}\n");
}

TEST_CASE("messages keep their order on a wire that loses a third of all frames") {
  Pair pair;
  Lines said;
  std::size_t carried = 0;
  for (int i = 0; i < 60; ++i) {
    pair.one.send(2, Say{said.emplace_back(i * 300, static_cast<char>('a' + i % 26))});
    pair.flush();
  }
  while (pair.heard.size() < said.size()) {
    pair.loop.run_until([&] { return !pair.frames.empty(); });
    for (const auto& [relay, frame] : std::exchange(pair.frames, {})) {
      if (split_mix(++carried) % 3 != 0) relay->receive(frame);
    }
  }
  CHECK(pair.heard == said);
}

TEST_CASE(
    "both ends notice a frame that is lost for good, and no part of its message is delivered") {
  Pair pair;
  pair.ask(std::string(FrameWriter::max_kept * Frame::max_text_bytes, 'x'));
  pair.one.send(2, Say{"after"});
  pair.flush();
  pair.frames.pop_front();
  pair.carry();
  CHECK(pair.heard == Lines{"two anew", "after", "one anew", "unanswered"});
}

TEST_CASE("a node without a lease is not heard, and what it was asked goes unanswered") {
  Pair pair;
  pair.one.on<Say>([&](NodeId /*from*/, const Say& say) { pair.heard.push_back(say.text); });
  pair.ask("lost");
  pair.two.on<Say>([](NodeId /*from*/, const Say& /*say*/) {});
  pair.one.set_roster(1, {});
  pair.two.send(1, Say{"asked"});
  pair.one.receive("not a frame");
  pair.carry();
  CHECK(pair.heard == Lines{"gone", "unanswered"});
  CHECK(pair.one.alone());
}

TEST_CASE("a question gets its service's answer or error, even if the service throws") {
  Pair pair;
  pair.two.serve<Say>(echo);
  for (const char* text : {"hello", "", "throw"}) pair.ask(text);
  pair.carry();
  CHECK(pair.heard == Lines{"hello", "rate-limited 7", "unavailable 0"});
}
