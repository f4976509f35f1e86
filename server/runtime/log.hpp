#pragma once

#include <initializer_list>
#include <string_view>

// The log, on standard error. A line is a fixed message and then name=value fields. Values are
// escaped, so no text can forge a line. Any thread may log.
namespace sixfold::server::log {

struct Field {
  std::string_view name;
  std::string_view value;
};
using Fields = std::initializer_list<Field>;

/// Starts logging at a level: "debug", "info", "warning" or "error".
void start(std::string_view level);

void debug(std::string_view message, Fields fields = {});
void info(std::string_view message, Fields fields = {});
void warning(std::string_view message, Fields fields = {});
void error(std::string_view message, Fields fields = {});

}  // namespace sixfold::server::log
