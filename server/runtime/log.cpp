#include "server/runtime/log.hpp"

#include <string>

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "sixfold/base/text.hpp"

namespace sixfold::server::log {
namespace {

constexpr std::size_t max_value_bytes = 500;

void write(spdlog::level::level_enum level, std::string_view message, Fields fields) {
  if (!spdlog::should_log(level)) return;
  std::string line(message);
  for (const auto& field : fields) {
    line.append(" ").append(field.name).append("=");
    line.append(quote(trim(field.value), max_value_bytes));
  }
  spdlog::default_logger_raw()->log(level, spdlog::string_view_t(line));
}

}  // namespace

void start(std::string_view level) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("sixfold"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
  spdlog::set_level(spdlog::level::from_str(std::string(level)));
}

void debug(std::string_view message, Fields fields) {
  write(spdlog::level::debug, message, fields);
}

void info(std::string_view message, Fields fields) { write(spdlog::level::info, message, fields); }

void warning(std::string_view message, Fields fields) {
  write(spdlog::level::warn, message, fields);
}

void error(std::string_view message, Fields fields) { write(spdlog::level::err, message, fields); }

}  // namespace sixfold::server::log
