#include "server/runtime/log.hpp"

#include <span>
#include <string>
#include <utility>
#include <vector>

#include <boost/json/serialize.hpp>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "engine-core/base/text.hpp"

namespace sixfold::server::log {
namespace {

constexpr std::size_t max_value_bytes = 500;

/// The logger's name is its format.
constexpr std::string_view json_format = "json";

std::string shown(std::string_view value) { return quote(trim(value), max_value_bytes); }

/// A JSON string of printable ASCII, which is valid whatever bytes the value holds.
std::string json_text(std::string_view value) {
  const std::string quoted = shown(value);
  return boost::json::serialize(std::string_view(quoted).substr(1, quoted.size() - 2));
}

void write(spdlog::level::level_enum level, std::string_view message,
           std::span<const Field> fields) {
  spdlog::logger& logger = *spdlog::default_logger_raw();
  if (!logger.should_log(level)) return;
  const bool json = logger.name() == json_format;
  std::string line = json ? json_text(message) : std::string(message);
  for (const auto& [name, value] : fields) {
    if (json) {
      line.append(",\"").append(name).append("\":").append(json_text(value));
    } else {
      line.append(" ").append(name).append("=").append(shown(value));
    }
  }
  logger.log(level, spdlog::string_view_t(line));
}

}  // namespace

void start(std::string_view level, std::string_view format, std::string_view node) {
  spdlog::set_default_logger(std::make_shared<spdlog::logger>(
      std::string(format), std::make_shared<spdlog::sinks::stderr_color_sink_mt>()));
  const std::string time = "%Y-%m-%dT%H:%M:%S.%eZ";
  spdlog::set_pattern(format == json_format
                          ? R"({"time":")" + time + R"(","level":"%l","node_name":)" +
                                json_text(node) + R"(,"message":%v})"
                          : time + " %^%l%$ %v",
                      spdlog::pattern_time_type::utc);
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

void Throttle::warning(std::string_view message, Fields fields) {
  ++times_;
  if (now() < quiet_until_) return;
  quiet_until_ = now() + interval;
  const std::string times = std::to_string(std::exchange(times_, 0));
  std::vector<Field> all(fields);
  all.push_back({"times", times});
  write(spdlog::level::warn, message, all);
}

}  // namespace sixfold::server::log
