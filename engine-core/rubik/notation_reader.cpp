#include <algorithm>
#include <array>
#include <utility>

#include "engine-core/base/try.hpp"
#include "engine-core/rubik/amounts.hpp"
#include "engine-core/rubik/notation.hpp"
#include "engine-core/rubik/scanner.hpp"
#include "engine-core/rubik/timer_marks.hpp"

namespace sixfold::rubik {
namespace {

constexpr std::string_view upper_faces = "URFDLB";
constexpr std::string_view lower_faces = "urfdlb";

/// What goes before a face: `3`, or `2-4`. Layers are counted from 1.
struct Prefix {
  std::optional<int> from;
  int to;
};

/// Reads by recursive descent, and expands each group in place as it closes.
class Reader {
 public:
  Reader(int size, std::string_view text, Lowercase lowercase)
      : size_(size), lowercase_(lowercase), coordinates_(has_coordinates(text)), in_(text) {}

  Read<Formula> formula() {
    TRY(sequence(0));
    if (!in_.at_end()) return stray_mark();
    return std::move(formula_);
  }

 private:
  [[nodiscard]] std::unexpected<NotationError> fault(std::size_t start,
                                                     const std::string& complaint) const {
    return std::unexpected(in_.error(start, complaint));
  }

  std::unexpected<NotationError> stray_mark() {
    const std::size_t start = in_.offset();
    if (in_.take_one_of(")]")) return fault(start, "closes no bracket of its kind");
    in_.take_character();
    return fault(start, "belongs only between the two parts of [A, B] or [A: B]");
  }

  [[nodiscard]] std::string cube_name() const {
    return "the " + std::to_string(size_) + "x" + std::to_string(size_) + " cube";
  }

  /// Up to the end of the text, or a mark that ends part of a group.
  Read<void> sequence(int depth) {
    int turns_in_a_row = 0;
    for (bool new_line = in_.skip_blanks() || depth == 0; !in_.at_end();
         new_line = in_.skip_blanks()) {
      if (new_line && depth == 0) {
        TRY(line_heads());
      }
      if (sequence_ends(in_)) break;
      if (take_time_stamp(in_)) continue;
      const std::size_t start = in_.offset();
      if (turns_in_a_row >= 2 && !new_line && take_bracketed_repeat(in_)) {
        return fault(start, "repeats only a group; put brackets round the moves to repeat");
      }
      const auto count = take_count_before_group(in_);
      const bool bracket = Scanner(in_).take_one_of("([").has_value();
      turns_in_a_row = bracket || new_line ? 0 : turns_in_a_row;
      auto read = bracket ? group(depth + 1, start, count) : turn(turns_in_a_row++);
      if (!read) return read;
    }
    return {};
  }

  static bool sequence_ends(Scanner in) { return in.at_end() || in.take_one_of(")],:"); }

  /// Passes a line's number and time, and those of the next lines until one has moves.
  Read<void> line_heads() {
    do {
      const std::size_t start = in_.offset();
      const bool numbered = take_line_number(in_);
      in_.skip_spaces();
      // Each scramble of a timer's list starts from a solved cube, so they do not add up.
      if (take_solve_time(in_) && numbered && std::exchange(listed_solve_, true)) {
        return fault(start, "begins the scramble of another solve; give one at a time");
      }
    } while (in_.skip_blanks());
    return {};
  }

  /// Counts moves that are about to be added. Those that a later `0` drops still count, which
  /// bounds the work.
  Read<void> spend(std::size_t start, std::uint64_t count) {
    spent_ += count;
    if (spent_ <= max_formula_moves) return {};
    return fault(start, "takes the formula past " + std::to_string(max_formula_moves) + " moves");
  }

  /// `count` stood before the bracket, from `count_start`.
  Read<void> group(int depth, std::size_t count_start, std::optional<Scanner::Number> count) {
    const std::size_t start = in_.offset();
    if (take_old_rotation()) {
      return fault(start,
                   "could turn a layer or, as once was usual, the whole cube; leave out the "
                   "brackets, or write x, y or z");
    }
    const bool square = in_.take_one_of("([") == 1;
    if (depth > max_formula_depth) {
      return fault(start, "is more than " + std::to_string(max_formula_depth) + " brackets deep");
    }
    const std::size_t first = formula_.moves.size();
    TRY(sequence(depth));
    const std::size_t second = formula_.moves.size();
    const auto separator = square ? in_.take_one_of(":,") : std::nullopt;
    TRY(separator ? sequence(depth) : Read<void>{});
    const std::size_t end = formula_.moves.size();

    if (in_.at_end()) return std::unexpected(in_.error(start, 1, "is never closed"));
    if (!in_.take(square ? "]" : ")")) return stray_mark();
    if (separator) {
      const bool commutator = separator == 1;
      TRY(spend(start, (commutator ? end : second) - first));
      add_inverse(first, second);
      if (commutator) add_inverse(second, end);
    }
    TRY_ASSIGN(const auto amount, take_group_amount(in_, coordinates_));
    if (count && amount.count) return fault(count_start, "has a count on both sides");
    return repeat(start, first, {count ? count : amount.count, amount.reversed});
  }

  /// `[r]` or `[u2]`.
  bool take_old_rotation() {
    Scanner ahead = in_;
    if (!ahead.take("[") || !ahead.take_one_of(lower_faces)) return false;
    take_amount(ahead);
    if (!ahead.take("]")) return false;
    in_ = ahead;
    return true;
  }

  void add_inverse(std::size_t first, std::size_t end) {
    while (end > first) formula_.moves.push_back(inverse(formula_.moves[--end]));
  }

  /// Applies a group's amount to the moves from `first` on.
  Read<void> repeat(std::size_t start, std::size_t first, Amount amount) {
    Moves& moves = formula_.moves;
    const std::size_t length = moves.size() - first;
    const int times = amount.times().value;
    TRY(spend(start, std::uint64_t{length} * std::max(times - 1, 0)));
    if (amount.reversed) {
      const std::span part = std::span(moves).subspan(first);
      std::ranges::reverse(part);
      for (Move& move : part) move = inverse(move);
    }
    moves.resize(first + length * times);
    for (std::size_t at = first + length; at < moves.size(); ++at) moves[at] = moves[at - length];
    return {};
  }

  /// `before` turns lead up to it on its line, with no bracket between.
  Read<void> turn(int before) {
    const std::size_t start = in_.offset();
    const bool rotation = in_.rest().starts_with('x');
    const auto axis = in_.take_one_of("ZYX");
    TRY_ASSIGN(const auto unit,
               axis ? coordinate_layer(start, static_cast<Axis>(*axis)) : layers(start));

    const Amount amount = axis ? coordinate_amount() : take_amount(in_);
    if (rotation && before >= 2 && amount.times().value >= 3 && !amount.reversed && line_ends()) {
      return fault(start,
                   "could repeat moves or turn the whole cube; put brackets round the moves "
                   "to repeat, or write the turn as x, x2 or x'");
    }
    const int quarters = unit.quarters * amount.times().modulo_4 * (amount.reversed ? 3 : 1) % 4;
    if (quarters == 0) return {};
    formula_.moves.push_back(block_move(unit.axis, unit.first, unit.last, quarters));
    return spend(start, 1);
  }

  [[nodiscard]] bool line_ends() const {
    Scanner ahead = in_;
    return ahead.skip_blanks() || sequence_ends(ahead);
  }

  Read<Move> coordinate_layer(std::size_t start, Axis axis) {
    const auto layer = in_.take_number();
    if (!layer) return fault(start, "needs a layer, as in X1; x, y and z turn the whole cube");
    if (layer->value < 1 || layer->value > size_) return no_such_layer(start);
    return layer_move(axis, layer->value - 1, 1);
  }

  /// `x2` straight after a layer is a half turn of it, and not of the whole cube.
  Amount coordinate_amount() {
    const int times = in_.take("x2") ? 2 : 1;
    return {Scanner::Number{times, times}, in_.take_prime()};
  }

  [[nodiscard]] std::unexpected<NotationError> no_such_layer(std::size_t start) const {
    return fault(start, "needs a layer that " + cube_name() + " does not have");
  }

  /// A quarter turn of the layers that standard notation names here.
  Read<Move> layers(std::size_t start) {
    std::optional<Prefix> prefix;
    if (const auto number = in_.take_number()) {
      prefix = {.to = number->value};
      if (in_.take("-")) {
        const auto last = in_.take_number();
        if (!last || last->value < number->value) {
          return fault(start, "is not a range of layers, as in 2-3Rw");
        }
        prefix = {.from = number->value, .to = last->value};
      }
    }
    if (const auto face = in_.take_one_of(upper_faces)) {
      const bool wide = in_.take("w") || in_.take(lower_faces.substr(*face, 1));
      return face_layers(start, static_cast<Face>(*face), wide, prefix);
    }
    if (const auto face = in_.take_one_of(lower_faces)) {
      const bool ambiguous = !prefix && size_ >= 4;
      formula_.depends_on_lowercase |= ambiguous;
      const bool slice = ambiguous && lowercase_ == Lowercase::slice;
      return face_layers(start, static_cast<Face>(*face), !slice, slice ? Prefix{.to = 2} : prefix);
    }
    if (!prefix) return faceless_layers(start);
    if (in_.take_one_of("MESmesxyzXYZ")) return fault(start, "takes no number before it");
    in_.take_prime();
    return fault(start, "is an amount with no move");
  }

  Read<Move> face_layers(std::size_t start, Face face, bool wide, std::optional<Prefix> prefix) {
    const auto [from, inner] = prefix.value_or(Prefix{.to = wide ? 2 : 1});
    const int outer = from.value_or(wide ? 1 : inner);
    if (outer < 1 || inner < 1 || inner > size_) return no_such_layer(start);
    return face_move(size_, face, 1, outer - 1, inner - 1);
  }

  Read<Move> faceless_layers(std::size_t start) {
    using enum Face;
    if (const auto rotation = in_.take_one_of("xyz")) {
      return face_move(size_, std::array{r, u, f}[*rotation], 1, 0, size_ - 1);
    }
    if (const auto slice = in_.take_one_of("MES")) {
      if (size_ % 2 == 0) {
        const std::string inner = std::string{"mes"[*slice]} + " turns all its inner layers";
        return fault(start, "needs a middle layer, which " + cube_name() + " lacks" +
                                (size_ > 2 ? "; " + inner : ""));
      }
      return face_move(size_, std::array{l, d, f}[*slice], 1, size_ / 2, size_ / 2);
    }
    if (const auto slice = in_.take_one_of("mes")) {
      if (size_ == 2) return no_such_layer(start);
      return face_move(size_, std::array{l, d, f}[*slice], 1, 1, size_ - 2);
    }
    if (in_.take("/*")) return fault(start, "begins a comment that is never closed");
    if (take_times_sign(in_)) return fault(start, "repeats only a group, as in (R U)*3");
    if (in_.take_prime()) return fault(start, "is a prime with no move");
    in_.take_character();
    return fault(start, "is not a move");
  }

  int size_;
  Lowercase lowercase_;
  bool coordinates_;
  Scanner in_;
  Formula formula_;
  std::uint64_t spent_ = 0;
  bool listed_solve_ = false;
};

}  // namespace

std::expected<Formula, NotationError> parse_moves(int size, std::string_view text,
                                                  Lowercase lowercase) {
  return Reader(size, text, lowercase).formula();
}

}  // namespace sixfold::rubik
