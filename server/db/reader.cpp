#include "server/db/reader.hpp"

namespace sixfold::server {

Reader::Reader(Loop& loop, std::string address)
    : loop_(loop), database_(std::move(address)), thread_([this] {
        while (auto task = queue_.take()) (*task)();
      }) {}

Reader::~Reader() { queue_.close(); }

void Reader::attempt(const std::function<void()>& query) {
  // A connection that broke while it was idle shows it only when it is next used.
  for (const bool last_try : {false, true}) {
    try {
      query();
      return;
    } catch (const std::exception& error) {
      if (last_try) failures_.warning("a query failed", {{"cause", error.what()}});
    }
  }
}

}  // namespace sixfold::server
