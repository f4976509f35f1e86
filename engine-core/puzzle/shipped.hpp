#pragma once

#include <array>
#include <span>
#include <string_view>

namespace sixfold::puzzle {

std::span<const unsigned char> chess_csv();
std::span<const unsigned char> cube_csv();

/// The text of the files that come with the program.
inline std::array<std::string_view, 2> shipped_files() {
  const auto text = [](std::span<const unsigned char> bytes) {
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  };
  return {text(chess_csv()), text(cube_csv())};
}

}  // namespace sixfold::puzzle
