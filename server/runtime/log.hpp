#pragma once

#include <initializer_list>
#include <string_view>

#include "server/runtime/clock.hpp"

// The log, on standard error. A line is a fixed message and then name=value fields. Values are
// escaped, so no text can forge a line. Any thread may log. A line about a table has the field
// "table", and one about an HTTP request has "request".
namespace sixfold::server::log {

struct Field {
  std::string_view name;
  std::string_view value;
};
using Fields = std::initializer_list<Field>;

/// Starts logging at a level: "debug", "info", "warning" or "error". The format is "text" or
/// "json", which is one object a line and also names the node. Call it before any thread starts.
void start(std::string_view level, std::string_view format = "text", std::string_view node = {});

void debug(std::string_view message, Fields fields = {});
void info(std::string_view message, Fields fields = {});
void warning(std::string_view message, Fields fields = {});
void error(std::string_view message, Fields fields = {});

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
