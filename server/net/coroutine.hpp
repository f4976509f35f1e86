#pragma once

#include <exception>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "server/net/stream.hpp"
#include "server/runtime/log.hpp"

// What the coroutines that serve a connection have in common.
namespace sixfold::server::net {

constexpr auto with_error = asio::as_tuple(asio::use_awaitable);

constexpr Millis handshake_time = 10'000;

inline void log_failure(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    log::error("connection failed", {{"cause", error.what()}});
  }
}

}  // namespace sixfold::server::net
