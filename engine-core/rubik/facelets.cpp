#include "engine-core/rubik/facelets.hpp"

#include <array>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/rubik/scanner.hpp"

namespace sixfold::rubik {
namespace {

/// The two alphabets agree on the letters that they share, R and B.
constexpr std::string_view face_letters = "URFDLBurfdlb";
constexpr std::string_view colour_letters = "WRGYOBwrgyob";

Result<std::vector<Face>> read_letters(std::string_view text) {
  std::vector<Face> colours;
  // The first letter that only one alphabet has decides.
  const std::size_t telling = text.find_first_of("UFDLufdlWGYOwgyo");
  const bool coloured = telling != std::string_view::npos && colour_letters.contains(text[telling]);
  Scanner in(text);
  for (in.skip_spaces(); !in.at_end(); in.skip_spaces()) {
    if (const auto index = in.take_one_of(coloured ? colour_letters : face_letters)) {
      colours.push_back(static_cast<Face>(*index % 6));
    } else if (!in.take_one_of("\r\n\v\f")) {
      const std::size_t start = in.offset();
      in.take_character();
      return refuse(ErrorCode::invalid_setup,
                    "facelet " + std::to_string(colours.size() + 1) + " is " +
                        quote(text.substr(start, in.offset() - start)) +
                        "; write them all as faces (U R F D L B) or all as colours (W R G Y O B)");
    }
  }
  return colours;
}

}  // namespace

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
  TRY_ASSIGN(const auto read, read_letters(text));
  const std::vector<Face>& colours = read;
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

}  // namespace sixfold::rubik
