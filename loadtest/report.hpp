#pragma once

#include <string>
#include <utility>
#include <vector>

#include "loadtest/tally.hpp"

namespace sixfold::load {

/// What one scenario found.
struct Report {
  std::string scenario;
  std::vector<std::pair<std::string, double>> figures;  ///< A name ends with its unit.
  std::vector<std::pair<std::string, bool>> targets;    ///< Each with whether it was met.
  Faults faults;

  template <class Number>
  double add(std::string name, Number value) {
    return figures.emplace_back(std::move(name), static_cast<double>(value)).second;
  }
};

/// The processor and its cores, in one line.
std::string describe_machine();

std::string to_text(const Report& report);
std::string to_json(const std::vector<Report>& reports);

}  // namespace sixfold::load
