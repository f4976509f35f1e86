#include "server/net/io_pool.hpp"

#include "server/net/io_thread.hpp"

namespace sixfold::server::net {

IoPool::IoPool(Loop& loop, int threads) : loop_(loop) {
  for (int i = 0; i < threads; ++i) threads_.push_back(std::make_unique<IoThread>(loop));
}

IoPool::~IoPool() { loop_.shut_down(); }

std::vector<std::jthread> IoPool::start(const std::function<void()>& on_slow_reader) {
  std::vector<std::jthread> running;
  running.reserve(threads_.size());
  for (const auto& thread : threads_) {
    net::on_slow_reader(thread->context(), on_slow_reader);
    running.push_back(thread->start());
  }
  return running;
}

}  // namespace sixfold::server::net
