#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/error.hpp"
#include "engine-core/game/outcome.hpp"
#include "engine-core/game/rules.hpp"
#include "engine-core/game/view.hpp"

namespace sixfold::game {

/// How a game starts. What is left empty takes the rules' default.
struct Setup {
  static constexpr int no_round_limit = 0;
  static constexpr int no_goal = 0;

  Rules rules;
  std::string position;       ///< A FEN or a cube position.
  std::string sides;          ///< A line-up, such as "135" or "14v25v36". Cube chess only.
  std::optional<int> rounds;  ///< 10 to 500, or `no_round_limit`. Cube chess only.
  std::optional<int> goal;    ///< 1 to 9999 points, or `no_goal`. Cube chess only.
};

/// One entry in a game's record: an action of the side to move, or a ruling.
///
/// The rulings are `resign:N`, `timeout:N` and `abandon:N`, which take side N out at any moment;
/// `stop`, the agreement of all who are in play; and `claim`, which takes a claimable draw.
struct Step {
  Side side = 0;         ///< Who acted or went out; 0 for `stop` and `claim`.
  std::string action;    ///< In machine form.
  std::string notation;  ///< As people read it: SAN in chess. A ruling reads as its machine form.
  bool ruling = false;

  bool operator==(const Step&) const = default;
};

/// A game of chess or cube chess, from its set-up to its end. A refused call changes nothing.
/// Different games may be used from different threads, and one game from many if all only read.
class Game {
 public:
  virtual ~Game() = default;

  [[nodiscard]] virtual std::unique_ptr<Game> clone() const = 0;

  /// The set-up with every default filled in. It starts the same game in every later release.
  [[nodiscard]] virtual const Setup& setup() const = 0;

  /// The sides that were in play at the start, rising: one for each seat.
  [[nodiscard]] virtual std::vector<Side> seats() const = 0;

  [[nodiscard]] virtual bool in_play(Side side) const = 0;
  [[nodiscard]] virtual Side turn() const = 0;

  /// The FEN or cube position text.
  [[nodiscard]] virtual std::string position() const = 0;

  /// The position's identity, the same on every machine.
  [[nodiscard]] virtual std::uint64_t hash() const = 0;

  /// Empty until the game is over.
  [[nodiscard]] virtual std::optional<Outcome> outcome() const = 0;

  /// The draw that can be claimed now: `threefold` or `fifty_move`.
  [[nodiscard]] virtual std::optional<EndReason> claim() const = 0;

  /// The legal actions of the side to move, without rulings. A finished game has none.
  [[nodiscard]] virtual std::vector<ActionView> legal_actions() const = 0;

  /// The step that `play` would make of an action in either form, or of a ruling; or why it would
  /// refuse, such as "the king would be in check".
  [[nodiscard]] virtual Result<Step> check(std::string_view text) const = 0;

  virtual Result<Step> play(std::string_view text) = 0;

  /// Takes back the last step. False if there is none.
  virtual bool undo() = 0;

  [[nodiscard]] virtual std::span<const Step> steps() const = 0;

  /// How to show `steps()[index]` on a board. A ruling has no arrows, and counts as a pass.
  [[nodiscard]] virtual ActionView step_view(std::size_t index) const = 0;

  [[nodiscard]] virtual View view() const = 0;

  /// The number of action sequences of this length, with no round limit and no draw rules.
  [[nodiscard]] virtual std::uint64_t perft(int depth) const = 0;

 protected:
  Game() = default;
  Game(const Game&) = default;
  Game& operator=(const Game&) = default;
};

/// Starts a game, or lists what is wrong with the set-up.
Result<std::unique_ptr<Game>> start(const Setup& setup);

/// The start position that `seed` draws, where the rules draw one (Chess960); else empty.
std::string draw_start(const Rules& rules, std::uint64_t seed);

}  // namespace sixfold::game
