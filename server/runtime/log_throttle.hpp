#pragma once

#include <cstddef>

#include "server/runtime/clock.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server::log {

/// Logs an event that can happen in floods: the first time, and then once a minute at most. The
/// field "times" counts the events since the line before. One thread may use it.
class Throttle {
 public:
  static constexpr Millis interval = 60'000;

  void warning(std::string_view message, Fields fields = {});

 private:
  Time quiet_until_ = 0;
  std::size_t times_ = 0;
};

}  // namespace sixfold::server::log
