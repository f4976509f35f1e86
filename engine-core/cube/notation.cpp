#include "engine-core/cube/notation.hpp"

#include <utility>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/cube/legality.hpp"
#include "engine-core/cube/position.hpp"

namespace sixfold::cube {
namespace {

constexpr std::string_view axis_letters = "XYZ";
constexpr std::string_view quarter_signs = "+h-";
constexpr std::string_view ordinals = "12345678";

/// Takes an action's text apart from the front, without regard to letter case.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  /// Takes the next character if it is among the choices, and says which it was.
  std::optional<int> one_of(std::string_view choices) {
    for (std::size_t i = 0; i < choices.size() && !done(); ++i) {
      if (lower_letter(choices[i]) != lower_letter(rest_.front())) continue;
      rest_.remove_prefix(1);
      return static_cast<int>(i);
    }
    return std::nullopt;
  }

  /// Takes the word if it comes next.
  bool word(std::string_view wanted) {
    if (rest_.size() < wanted.size()) return false;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (lower_letter(rest_[i]) != lower_letter(wanted[i])) return false;
    }
    rest_.remove_prefix(wanted.size());
    return true;
  }

  std::optional<PieceType> piece_type() {
    return one_of(piece_letters).transform([](int index) { return all_piece_types[index]; });
  }

  /// Takes a whole cell, or nothing.
  std::optional<Cell> cell() {
    Scanner ahead = *this;
    const auto x = ahead.one_of("abcdefgh");
    const auto y = ahead.one_of(ordinals);
    ahead.word(".L");
    const auto z = ahead.one_of(ordinals);
    if (!x || !y || !z) return std::nullopt;
    *this = ahead;
    return cell_at({*x, *y, *z});
  }

 private:
  std::string_view rest_;
};

struct Written {
  Action action;
  std::optional<PieceType> mover;  ///< If the text names it.
};

std::optional<Written> scan_layer_turn(Scanner& text, Axis axis) {
  const auto layer = text.one_of(ordinals);
  const auto sign = text.one_of(quarter_signs);
  if (!layer || !sign) return std::nullopt;
  return Written{Action::layer_turn({axis, *layer, *sign + 1})};
}

std::optional<Written> scan_action(Scanner& text) {
  if (text.word("pass")) return Written{};
  if (const auto axis = text.one_of(axis_letters)) {
    return scan_layer_turn(text, static_cast<Axis>(*axis));
  }
  // A cell is tried first, since "b" is a file as well as a bishop.
  auto from = text.cell();
  std::optional<PieceType> mover;
  if (!from) {
    mover = text.piece_type();
    if (mover && text.word("@")) {
      return text.cell().transform([&](Cell to) { return Written{Action::restore(*mover, to)}; });
    }
    from = text.cell();
  }
  text.one_of("-x");
  const auto to = text.cell();
  const bool equals_sign = text.word("=");
  const auto promoted = text.piece_type();
  text.one_of("+#");  // Chess players mark checks by habit.
  if (!from || !to || (equals_sign && !promoted)) return std::nullopt;
  return Written{promoted ? Action::promotion(*from, *to, *promoted) : Action::move(*from, *to),
                 mover};
}

}  // namespace

std::optional<Cell> parse_cell(std::string_view text) {
  Scanner scanner(text);
  const auto cell = scanner.cell();
  return scanner.done() ? cell : std::nullopt;
}

std::string action_text(Action action) {
  switch (action.kind()) {
    case Action::Kind::move:
      return cell_text(action.from()) + cell_text(action.to());
    case Action::Kind::promotion:
      return cell_text(action.from()) + cell_text(action.to()) +
             lower_letter(letter_of(action.type()));
    case Action::Kind::restore:
      return letter_of(action.type()) + ('@' + cell_text(action.to()));
    case Action::Kind::layer_turn: {
      const auto [axis, layer, quarters] = action.turn();
      return {axis_letters[std::to_underlying(axis)], ordinals[layer], quarter_signs[quarters - 1]};
    }
    case Action::Kind::pass:
      return "pass";
  }
  std::unreachable();
}

std::string action_notation(const Position& position, Action action) {
  if (action.kind() == Action::Kind::restore) {
    return letter_of(action.type()) + ('@' + cell_name(action.to()));
  }
  if (!action.moves_piece()) return action_text(action);
  std::string text;
  const PieceType mover = position.board().top(action.from()).type();
  if (mover != pawn) text += letter_of(mover);
  text += cell_name(action.from()) + (position.victim(action) ? 'x' : '-') + cell_name(action.to());
  if (action.kind() == Action::Kind::promotion) text += {'=', letter_of(action.type())};
  return text;
}

Result<Action> read_action(const Position& position, std::string_view text) {
  if (text.size() > max_action_text) {
    return refuse(ErrorCode::too_large,
                  "an action has at most " + std::to_string(max_action_text) + " bytes");
  }
  if (position.over()) return refuse(ErrorCode::game_over, "the game is over");
  Scanner scanner(trim(text));
  const auto written = scan_action(scanner);
  if (!written || !scanner.done()) {
    return refuse(
        ErrorCode::malformed_action,
        quote(text) + " is not an action such as d41e43, Nd4.L1-e4.L3, P@c31, Z3+ or pass");
  }
  const auto [action, mover] = *written;
  const Piece piece = position.board().top(action.from());
  if (mover && piece && piece.type() != *mover) {
    return refuse(ErrorCode::illegal_action, "the piece on " + cell_name(action.from()) + " is a " +
                                                 std::string(type_name(piece.type())) + ", not a " +
                                                 std::string(type_name(*mover)));
  }
  if (auto reason = objection(position, action)) {
    return refuse(ErrorCode::illegal_action, std::move(*reason));
  }
  return action;
}

}  // namespace sixfold::cube
