#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sixfold::server::previews {

/// 0xRRGGBB.
using Colour = std::uint32_t;

struct Point {
  float x = 0;
  float y = 0;
};

/// A polygon, grown all round by `radius`. So one point is a disc, and two are a line.
struct Shape {
  std::vector<Point> corners;
  float radius = 0;

  /// From its edge: negative inside.
  [[nodiscard]] float distance(Point from) const;
};

class Canvas {
 public:
  Canvas(int width, int height, Colour background);

  /// Paints the shapes as one, with smooth edges.
  void fill(const std::vector<Shape>& shapes, Colour colour, float opacity = 1);
  void fill_square(int left, int top, int side, Colour colour);

  [[nodiscard]] std::string png() const;

 private:
  void blend(int x, int y, Colour colour, float share);

  int width_;
  int height_;
  std::string rows_;  ///< As PNG has them: each is a 0 and then three bytes for each pixel.
};

}  // namespace sixfold::server::previews
