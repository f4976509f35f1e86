#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/engine/options.hpp"
#include "engine-core/eval/cube_batch.hpp"
#include "engine-core/game/game.hpp"

namespace sixfold::cube {
class Search;
}

namespace sixfold::analysis {

/// The nearest thousandth, which is as much of a chance as is shown or judged by.
inline double rounded(double chance) { return std::round(chance * 1000) / 1000; }

/// About how many nodes of the cube's hand-written search take as long as one of the network's.
constexpr std::uint64_t hand_nodes_per_evaluation = 300;

struct Chances {
  /// That of side 1, side 2 and so on, from 0 to 1: two in chess, where a draw counts half, and six
  /// in the cube, where allies each have their team's.
  std::vector<float> sides;
  bool calibrated = false;
};

/// Whether the game's chances come from the cube's network. If not, they are a fixed curve of the
/// hand-written or the chess search's score.
bool uses_cube_network(const game::Game& game);

/// Whether that network has learnt from games like this one: of a built-in line-up, and with from
/// half to one and a half times its goal. Other chances are only a guide.
bool is_calibrated(const game::Game& game);

/// Of a game that is over. Teams that share first place share the win.
Chances final_chances(const game::Game& game);

/// After the first action of a line that a search of the game's position has found.
Chances chances_after(const game::Game& game, const SearchLine& line);

/// A search for a game's chances, which takes a few milliseconds and gives a steady figure.
class ChanceSearch {
 public:
  /// The game must outlive it.
  explicit ChanceSearch(const game::Game& game,
                        chess::Evaluation chess = chess::Evaluation::network);
  ~ChanceSearch();

  /// As `cube::Search::advance`. Only a game that `uses_cube_network` gives batches.
  std::optional<eval::CubeBatch> advance();

  /// Once `advance` has come to the end.
  [[nodiscard]] const Chances& chances() const { return chances_; }

 private:
  const game::Game& game_;
  chess::Evaluation chess_;
  std::unique_ptr<cube::Search> cube_;
  Chances chances_;
};

/// A whole `ChanceSearch` on the calling thread, with the built-in network.
Chances win_chances(const game::Game& game, chess::Evaluation chess = chess::Evaluation::network);

/// Such as `{"chances":[0.6,0.4],"calibrated":false}`.
std::string to_json(const Chances& chances);

}  // namespace sixfold::analysis
