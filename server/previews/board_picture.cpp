#include "server/previews/board_picture.hpp"

#include <algorithm>
#include <array>

#include "engine-core/cube/geometry.hpp"
#include "server/previews/canvas.hpp"

namespace sixfold::server::previews {
namespace {

// As the client's dark theme has them.
constexpr Colour page_colour = 0x11141C;
constexpr Colour light_square = 0xDFE4EE;
constexpr Colour dark_square = 0x93A3C0;
constexpr Colour accent = 0xF5B83D;
constexpr Colour line_colour = 0x93A3C0;
constexpr std::array<Colour, 6> army_colours{0xFBF8EF, 0xF5A300, 0x4BBEFD,
                                             0x22252F, 0x089664, 0xCA7AA3};
constexpr game::Side black_army = 4;

/// In a square of 100, with the middle of its width at 0.
std::vector<Shape> silhouette(char type) {
  const Shape foot{{{-25, 84}, {25, 84}, {22, 78}, {-22, 78}}, 3};
  switch (type) {
    case 'P':
      return {{{{-19, 84}, {19, 84}, {17, 78}, {-17, 78}}, 3},
              {{{-14, 78}, {14, 78}, {5, 46}, {-5, 46}}},
              {{{-11, 49}, {11, 49}}, 3},
              {{{0, 34}}, 12}};
    case 'R':
      return {foot,
              {{{-17, 78},
                {17, 78},
                {13, 38},
                {21, 33},
                {21, 17},
                {12, 17},
                {12, 25},
                {5, 25},
                {5, 17},
                {-5, 17},
                {-5, 25},
                {-12, 25},
                {-12, 17},
                {-21, 17},
                {-21, 33},
                {-13, 38}},
               1}};
    case 'N':
      return {foot,
              {{{-17, 78},
                {21, 78},
                {22, 52},
                {15, 30},
                {2, 20},
                {-4, 12},
                {-8, 23},
                {-16, 30},
                {-28, 50},
                {-21, 56},
                {-10, 47},
                {-2, 45},
                {-5, 57}},
               2}};
    case 'B':
      return {foot,
              {{{-12, 78}, {12, 78}, {6, 56}, {-6, 56}}},
              {{{-13, 61}, {13, 61}}, 3},
              {{{0, 43}}, 15},
              {{{-12, 35}, {12, 35}, {0, 19}}},
              {{{0, 15}}, 5}};
    case 'Q':
      return {foot,
              {{{-19, 78},
                {19, 78},
                {30, 29},
                {15, 52},
                {12, 20},
                {0, 49},
                {-12, 20},
                {-15, 52},
                {-30, 29}},
               1},
              {{{30, 27}}, 5},
              {{{12, 17}}, 5},
              {{{-12, 17}}, 5},
              {{{-30, 27}}, 5}};
    default:
      return {foot,
              {{{-15, 76}, {15, 76}, {23, 47}, {14, 39}, {0, 44}, {-14, 39}, {-23, 47}}, 5},
              {{{0, 12}, {0, 42}}, 3.5},
              {{{-9, 21}, {9, 21}}, 3.5}};
  }
}

void draw_piece(Canvas& canvas, char type, game::Side army, Point centre, float size,
                Colour outline) {
  const float scale = size / 100;
  std::vector<Shape> shapes = silhouette(type);
  for (Shape& shape : shapes) {
    shape.radius *= scale;
    for (Point& corner : shape.corners) {
      corner = {centre.x + corner.x * scale, centre.y + (corner.y - 50) * scale};
    }
  }
  std::vector<Shape> grown = shapes;
  for (Shape& shape : grown) shape.radius += 1.6F;
  canvas.fill(grown, outline);
  canvas.fill(shapes, army_colours.at(army - 1));
}

void draw_chess(Canvas& canvas, std::span<const game::PieceView> pieces,
                std::span<const int> marked) {
  constexpr int side = 74;
  const auto left = [](int cell) { return picture_width / 2 + (cell % 8 - 4) * side; };
  const auto top = [](int cell) { return picture_height / 2 + (3 - cell / 8) * side; };
  for (int cell = 0; cell < 64; ++cell) {
    const Colour plain = (cell + cell / 8) % 2 == 0 ? dark_square : light_square;
    canvas.fill_square(left(cell), top(cell), side,
                       std::ranges::contains(marked, cell) ? accent : plain);
  }
  for (const game::PieceView& piece : pieces) {
    const Point centre{static_cast<float>(left(piece.cell)) + side / 2.F,
                       static_cast<float>(top(piece.cell)) + side / 2.F};
    draw_piece(canvas, piece.type, piece.side == 1 ? 1 : black_army, centre, side, page_colour);
  }
}

/// From above a corner, and so that no two cells fall on one point. Units are cells.
Point project(float x, float y, float z) {
  return {picture_width / 2.F + 53 * (x - 4) + 31 * (y - 4),
          picture_height / 2.F + 9 * (x - 4) - 16 * (y - 4) - 49 * (z - 4)};
}

void draw_box(Canvas& canvas, float low, float high, Colour colour, float opacity) {
  for (const float a : {low, high}) {
    for (const float b : {low, high}) {
      for (const Shape& edge : {Shape{{project(low, a, b), project(high, a, b)}, 1},
                                Shape{{project(a, low, b), project(a, high, b)}, 1},
                                Shape{{project(a, b, low), project(a, b, high)}, 1}}) {
        canvas.fill({edge}, colour, opacity);
      }
    }
  }
}

void draw_cube(Canvas& canvas, std::vector<game::PieceView> pieces, std::span<const int> marked) {
  const auto centre_of = [](int cell) {
    const auto [x, y, z] = cube::point_of(cell);
    const auto middle = [](int coordinate) { return static_cast<float>(coordinate) + 0.5F; };
    return project(middle(x), middle(y), middle(z));
  };
  for (int line = 1; line < cube::edge; ++line) {
    const auto at = static_cast<float>(line);
    for (const Shape& wall : {Shape{{project(at, 0, 0), project(at, 8, 0)}, 0.5},
                              Shape{{project(0, at, 0), project(8, at, 0)}, 0.5},
                              Shape{{project(0, 0, at), project(0, 8, at)}, 0.5},
                              Shape{{project(0, 8, at), project(8, 8, at)}, 0.5}}) {
      canvas.fill({wall}, line_colour, 0.25);
    }
  }
  draw_box(canvas, 0, cube::edge, line_colour, 0.7);
  draw_box(canvas, cube::core_margin, cube::edge - cube::core_margin, accent, 0.6);
  for (const int cell : marked) canvas.fill({{{centre_of(cell)}, 24}}, accent, 0.45);

  std::ranges::stable_sort(pieces, {}, [](const game::PieceView& piece) {
    const auto [x, y, z] = cube::point_of(piece.cell);
    return std::pair(3 * x - 5 * y + 2 * z, piece.height);
  });
  for (const game::PieceView& piece : pieces) {
    draw_piece(canvas, piece.type, piece.side, centre_of(piece.cell), 50,
               piece.side == black_army ? line_colour : page_colour);
  }
}

}  // namespace

std::string board_picture(game::Family family, std::span<const game::PieceView> pieces,
                          std::span<const int> marked) {
  Canvas canvas(picture_width, picture_height, page_colour);
  if (family == game::Family::chess) {
    draw_chess(canvas, pieces, marked);
  } else {
    draw_cube(canvas, {pieces.begin(), pieces.end()}, marked);
  }
  return canvas.png();
}

std::string board_picture(const game::Game& game) {
  std::vector<int> marked;
  std::size_t steps = game.steps().size();
  while (steps > 0 && game.steps()[steps - 1].ruling) --steps;
  if (steps > 0) {
    for (const game::Arrow& arrow : game.step_view(steps - 1).arrows) {
      if (arrow.from >= 0) marked.push_back(arrow.from);
      marked.push_back(arrow.to);
    }
  }
  return board_picture(game.setup().rules.family, game.view().pieces, marked);
}

}  // namespace sixfold::server::previews
