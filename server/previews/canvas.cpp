#include "server/previews/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include <zlib.h>

namespace sixfold::server::previews {
namespace {

std::string big_endian(std::uint32_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

const Bytef* bytes_of(const std::string& text) {
  return reinterpret_cast<const Bytef*>(text.data());
}

std::string chunk(const std::string& type, const std::string& content) {
  const std::string checked = type + content;
  return big_endian(content.size()) + checked +
         big_endian(crc32_z(0, bytes_of(checked), checked.size()));
}

}  // namespace

float Shape::distance(Point from) const {
  float nearest = std::numeric_limits<float>::max();
  bool inside = false;
  Point a = corners.back();
  for (const Point b : corners) {
    const Point edge{b.x - a.x, b.y - a.y};
    const Point to{from.x - a.x, from.y - a.y};
    const float length = edge.x * edge.x + edge.y * edge.y;
    const float along =
        length > 0 ? std::clamp((to.x * edge.x + to.y * edge.y) / length, 0.F, 1.F) : 0;
    const Point off{to.x - along * edge.x, to.y - along * edge.y};
    nearest = std::min(nearest, off.x * off.x + off.y * off.y);
    if ((a.y > from.y) != (b.y > from.y) && to.x < edge.x * to.y / edge.y) inside = !inside;
    a = b;
  }
  return (inside ? -std::sqrt(nearest) : std::sqrt(nearest)) - radius;
}

Canvas::Canvas(int width, int height, Colour background) : width_(width), height_(height) {
  std::string row(1, '\0');
  for (int x = 0; x < width; ++x) row += big_endian(background).substr(1);
  for (int y = 0; y < height; ++y) rows_ += row;
}

void Canvas::fill(const std::vector<Shape>& shapes, Colour colour, float opacity) {
  Point low{static_cast<float>(width_), static_cast<float>(height_)};
  Point high;
  for (const auto& [corners, radius] : shapes) {
    for (const auto [x, y] : corners) {
      low = {std::min(low.x, x - radius - 1), std::min(low.y, y - radius - 1)};
      high = {std::max(high.x, x + radius + 1), std::max(high.y, y + radius + 1)};
    }
  }
  for (int y = std::max(static_cast<int>(low.y), 0); y < height_ && y <= static_cast<int>(high.y);
       ++y) {
    for (int x = std::max(static_cast<int>(low.x), 0);
         x < width_ && x <= static_cast<int>(high.x);) {
      const Point centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      float distance = std::numeric_limits<float>::max();
      for (const Shape& shape : shapes) distance = std::min(distance, shape.distance(centre));
      if (distance < 0.5F) blend(x, y, colour, opacity * std::min(0.5F - distance, 1.F));
      // Nothing is nearer than that.
      x += std::max(static_cast<int>(distance), 1);
    }
  }
}

void Canvas::fill_square(int left, int top, int side, Colour colour) {
  for (int y = top; y < top + side; ++y) {
    for (int x = left; x < left + side; ++x) blend(x, y, colour, 1);
  }
}

void Canvas::blend(int x, int y, Colour colour, float share) {
  char* channel = &rows_.at(static_cast<std::size_t>(y) * (1 + 3 * width_) + 1 + 3UL * x);
  for (const int shift : {16, 8, 0}) {
    const auto old = static_cast<float>(static_cast<unsigned char>(*channel));
    const float mixed = old + share * (static_cast<float>((colour >> shift) & 0xFF) - old);
    *channel++ = static_cast<char>(static_cast<int>(mixed));
  }
}

std::string Canvas::png() const {
  using namespace std::string_literals;
  constexpr int quick = 2;
  uLongf size = compressBound(rows_.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, bytes_of(rows_), rows_.size(),
                quick) != Z_OK) {
    throw std::runtime_error("cannot compress a picture");
  }
  packed.resize(size);
  const std::string eight_bit_colour = "\x08\x02\0\0\0"s;
  return "\x89PNG\r\n\x1A\n" +
         chunk("IHDR", big_endian(width_) + big_endian(height_) + eight_bit_colour) +
         chunk("IDAT", packed) + chunk("IEND", "");
}

}  // namespace sixfold::server::previews
