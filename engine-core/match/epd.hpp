#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "engine-core/chess/position.hpp"

namespace sixfold::match {

/// One line of an Extended Position Description file.
struct EpdRecord {
  std::uint64_t line = 0;
  chess::Position position;
  /// The operands of each opcode, without their quotes.
  std::map<std::string, std::vector<std::string>> operations;
};

/// Reads EPD, or a FEN on each line, in UTF-8 or UTF-16. It passes over empty lines and those that
/// start with `#`. A refusal names the line.
Result<std::vector<EpdRecord>> read_epd(std::istream& stream, chess::Variant variant);

}  // namespace sixfold::match
