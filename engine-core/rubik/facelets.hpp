#pragma once

#include <string>
#include <string_view>

#include "engine-core/base/error.hpp"
#include "engine-core/rubik/cube.hpp"

namespace sixfold::rubik {

constexpr char letter(Face face) { return "URFDLB"[std::to_underlying(face)]; }

/// "white", "red", "green", "yellow", "orange" or "blue".
std::string_view colour_name(Face colour);

/// One letter of URFDLB for each sticker.
std::string facelets(const Cube& cube);

/// Reads `facelets` or the colours' initials, in either case and with any white space. Their number
/// gives the size. The cube need not be solvable.
Result<Cube> parse_facelets(std::string_view text);

}  // namespace sixfold::rubik
