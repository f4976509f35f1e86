#include "server/net/io_thread.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <pthread.h>

#include "server/net/coroutine.hpp"

namespace sixfold::server::net {
namespace {

/// One connection's fault must not cost the others their messages.
void call_logging_failure(auto&& work) {
  try {
    work();
  } catch (const std::exception&) {
    log_failure(std::current_exception());
  }
}

}  // namespace

IoThread::IoThread(Loop& loop)
    : tasks_(context_, loop.context(),
             [](Task& task) { call_logging_failure(std::exchange(task, nullptr)); }),
      orders_(loop.context(), context_, [this](Order& order) { carry_out(order); }) {}

std::jthread IoThread::start() {
  return std::jthread([this](const std::stop_token& stop) {
    pthread_setname_np(pthread_self(), "sixfold-io");
    const auto keep_waiting = asio::make_work_guard(context_);
    const std::stop_callback on_stop(stop, [this] { context_.stop(); });
    while (!context_.stopped()) call_logging_failure([this] { context_.run(); });
  });
}

IoThread::Handle IoThread::add(std::shared_ptr<Outbox> outbox) {
  outboxes_[++last_handle_] = std::move(outbox);
  return last_handle_;
}

void IoThread::carry_out(Order& order) {
  const auto found = outboxes_.find(order.to);
  if (found == outboxes_.end()) return;
  Outbox& outbox = *found->second;
  switch (order.kind) {
    case Order::Kind::send:
      return outbox.push(std::move(order.text));
    case Order::Kind::send_to_crowd:
      return outbox.push(std::move(order.text), Outbox::Priority::crowd);
    case Order::Kind::close:
      return outbox.close(order.code);
    case Order::Kind::resume_reading:
      return outbox.resume_reading();
  }
}

}  // namespace sixfold::server::net
