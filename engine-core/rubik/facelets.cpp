#include "sixfold/rubik/facelets.hpp"

#include <array>

#include "sixfold/base/text.hpp"
#include "sixfold/base/utf8.hpp"
#include "sixfold/rubik/sha256.hpp"

namespace sixfold::rubik {

std::string_view colour_name(Face colour) {
  constexpr std::array<std::string_view, 6> names{"white",  "red",    "green",
                                                  "yellow", "orange", "blue"};
  return names[std::to_underlying(colour)];
}

std::string facelets(const Cube& cube) {
  std::string text;
  for (const Face colour : cube.stickers()) text += letter(colour);
  return text;
}

Result<Cube> parse_facelets(std::string_view text) {
  std::vector<Face> colours;
  for (const std::string_view word : words(trim(text))) {
    for (const char given : word) {
      const auto index = std::string_view("URFDLBurfdlb").find(given);
      if (index == std::string_view::npos) {
        const Character stray = first_character(word.substr(word.find(given)));
        return refuse(ErrorCode::invalid_setup, "facelet " + std::to_string(colours.size() + 1) +
                                                    " is " + quote(stray.bytes) +
                                                    ", not one of the letters URFDLB");
      }
      colours.push_back(static_cast<Face>(index % 6));
    }
  }
  const auto count = std::ssize(colours);
  // The size whose number of stickers is nearest.
  int size = min_size;
  while (size < max_size && count > 3 * (size * size + (size + 1) * (size + 1))) ++size;
  if (const int wanted = 6 * size * size; count != wanted) {
    const std::string edge = std::to_string(size);
    return refuse(ErrorCode::invalid_setup, "there are " + std::to_string(count) +
                                                " facelets; the nearest cube is the " + edge + "x" +
                                                edge + ", which has " + std::to_string(wanted));
  }
  Cube cube(size);
  for (int sticker = 0; sticker < count; ++sticker) cube.paint(sticker, colours[sticker]);
  return cube;
}

std::string state_hash(const Cube& cube) {
  std::string text = "rubik.state|1|" + std::to_string(cube.size()) +
                     "|U=white,R=red,F=green,D=yellow,L=orange,B=blue|";
  for (const Face colour : cube.stickers()) {
    text += {static_cast<char>('1' + std::to_underlying(colour)), ','};
  }
  text.pop_back();
  return sha256(text);
}

}  // namespace sixfold::rubik
