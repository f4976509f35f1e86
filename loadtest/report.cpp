#include "loadtest/report.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <fstream>
#include <thread>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "engine-core/base/text.hpp"

namespace sixfold::load {
namespace {

namespace json = boost::json;

/// Three significant digits, or a whole number: a run is never more repeatable than that.
std::string rounded(double value) {
  return std::abs(value) >= 100 ? std::format("{:.0f}", value) : std::format("{:.3g}", value);
}

json::value to_json(const Report& report) {
  json::object figures;
  for (const auto& [name, value] : report.figures) {
    const double shown = std::stod(rounded(value));
    figures[name] = shown == std::trunc(shown) ? json::value(std::llround(shown)) : shown;
  }
  json::array targets;
  for (const auto& [text, met] : report.targets) {
    targets.push_back(json::object{{"target", text}, {"met", met}});
  }
  json::object errors;
  for (const auto& [code, fault] : report.faults) {
    errors[code] = json::object{{"count", fault.count}, {"example", fault.example}};
  }
  return json::object{{"scenario", report.scenario},
                      {"figures", std::move(figures)},
                      {"targets", std::move(targets)},
                      {"errors", std::move(errors)}};
}

}  // namespace

std::string describe_machine() {
  std::ifstream info("/proc/cpuinfo");
  std::string model = "an unnamed processor";
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) model = trim(split(line, ':').back());
  }
  return std::format("{} cores of {}", std::thread::hardware_concurrency(), model);
}

std::string to_text(const Report& report) {
  std::string text = "\n" + report.scenario + "\n";
  const auto add_line = [&](std::string name, const std::string& value) {
    std::ranges::replace(name, '_', ' ');
    text += std::format("  {:<40}{:>10}\n", name, value);
  };
  for (const auto& [name, value] : report.figures) add_line(name, rounded(value));
  if (report.faults.empty()) add_line("errors", "0");
  for (const auto& [code, fault] : report.faults) {
    text += std::format("  ERROR {}, {} times: {}\n", code, fault.count, fault.example);
  }
  for (const auto& [target, met] : report.targets) {
    text += std::format("  target {}: {}\n", met ? "met" : "MISSED", target);
  }
  return text;
}

std::string to_json(const std::vector<Report>& reports) {
  json::array scenarios;
  for (const Report& report : reports) scenarios.push_back(to_json(report));
  return json::serialize(json::object{{"format", "sixfold-load"},
                                      {"version", 1},
                                      {"machine", describe_machine()},
                                      {"scenarios", std::move(scenarios)}}) +
         "\n";
}

}  // namespace sixfold::load
