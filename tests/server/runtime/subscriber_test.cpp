#include "server/runtime/subscriber.hpp"

#include <doctest/doctest.h>

using namespace sixfold::server;

TEST_CASE("a subscriber that has detached hears nothing, and keeps no subscription") {
  std::vector<int> heard;
  const auto hear = [&](const News& news) {
    if (const int* number = news.as<int>()) heard.push_back(*number);
  };
  const Subscriber subscriber(hear, [&](auto /*reason*/) { heard.push_back(0); });
  Subscribers<Subscriber> rooms;
  subscriber.hold("room", "a", rooms.add("a", subscriber));
  subscriber.tell(News(1));
  subscriber.tell(News(2.0));
  CHECK(subscriber.count("room") == 1);

  subscriber.detach();
  subscriber.tell(News(3));
  subscriber.close(Subscriber::Close::restart);
  subscriber.hold("room", "b", rooms.add("b", subscriber));
  CHECK(heard == std::vector{1});
  CHECK(rooms.keys().empty());
}
