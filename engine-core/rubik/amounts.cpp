#include "engine-core/rubik/amounts.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace sixfold::rubik {
namespace {

constexpr auto times_signs =
    std::to_array<std::string_view>({"*", "^", "\u00D7", "\u2715", "\u2716", "\u2A2F"});

/// `2`, `^2`, `²`, or either of the last two with a minus sign.
Amount take_count(Scanner& in) {
  if (const auto number = in.take_number()) return {number};
  Scanner ahead = in;
  const bool caret = ahead.take("^");
  const bool minus = ahead.take(caret ? "-" : "\u207B");
  const auto number = caret ? ahead.take_number() : ahead.take_raised_number();
  if (!number) return {};
  in = ahead;
  return {number, minus};
}

/// Whether no move can be joined to what was just read.
bool word_ends(Scanner in) {
  const std::size_t end = in.offset();
  in.skip_blanks();
  return in.offset() != end || in.at_end() || in.take_one_of(")],:");
}

/// Accepts the repeat that `ahead` has just passed, and a prime after it.
Amount repeat_to(Scanner& in, Scanner ahead, Amount amount) {
  if (ahead.take_prime()) amount.reversed = !amount.reversed;
  in = ahead;
  return amount;
}

std::unexpected<NotationError> ambiguous(const Scanner& ahead, std::size_t start,
                                         Scanner::Number count, const std::string& other,
                                         const std::string& remedy) {
  return std::unexpected(ahead.error(start, "could repeat the group or " + other + "; write *" +
                                                std::to_string(count.value) + " to repeat, or " +
                                                remedy));
}

/// `x3` or `X3`, where `x` is also a rotation and `X3` a layer. `in` stays if it is one of those.
Read<Amount> take_letter_repeat(Scanner& in, bool coordinates) {
  Scanner ahead = in;
  const bool spaced = ahead.skip_spaces();
  const std::size_t start = ahead.offset();
  const bool capital = ahead.take_one_of("xX") == 1;
  const bool parted = ahead.skip_spaces();
  const auto count = ahead.take_number();
  if (!count) return Amount{};
  // In `x 3R` the number is the next move's.
  if (parted) return word_ends(ahead) ? repeat_to(in, ahead, {count}) : Amount{};
  if ((capital && coordinates) || Scanner(ahead).take_prime()) return Amount{};
  if (capital && spaced && count->value <= 2) {
    return ambiguous(ahead, start, *count, "turn a layer",
                     std::to_string(count->value) + "L for the layer");
  }
  if (capital || count->value != 2) return repeat_to(in, ahead, {count});
  if (spaced) return Amount{};
  return ambiguous(ahead, start, *count, "turn the whole cube", "put a space before x2 to turn");
}

/// `3`, `3x` or `3 times`, a space after the group. `in` stays if the number is the next move's.
Read<Amount> take_loose_count(Scanner& in) {
  Scanner ahead = in;
  ahead.skip_spaces();
  const std::size_t start = ahead.offset();
  Scanner next_group = ahead;
  const bool between_groups = take_count_before_group(next_group).has_value();
  const auto count = ahead.take_number();
  Scanner word = ahead;
  word.skip_spaces();
  if (word.take("times")) return repeat_to(in, word, {count});
  if (!ahead.take_one_of("xX")) take_times_sign(ahead);
  if (!word_ends(ahead)) return Amount{};
  if (!between_groups) return repeat_to(in, ahead, {count});
  return std::unexpected(ahead.error(
      start, "could repeat the group before it or the one after; join it to its bracket"));
}

Read<Amount> take_repeat(Scanner& in, bool coordinates) {
  Scanner ahead = in;
  ahead.skip_spaces();
  const std::size_t start = ahead.offset();
  if (const auto count = take_bracketed_repeat(ahead)) return repeat_to(in, ahead, {count});
  if (Scanner(ahead).take_one_of("xX")) return take_letter_repeat(in, coordinates);
  if (Scanner(ahead).take_number()) return take_loose_count(in);
  if (const Amount raised = take_count(ahead); raised.count) return repeat_to(in, ahead, raised);
  if (!take_times_sign(ahead)) return Amount{};
  const Scanner sign = ahead;
  ahead.skip_spaces();
  if (const auto count = ahead.take_number()) return repeat_to(in, ahead, {count});
  return std::unexpected(sign.error(start, "needs the number of times after it"));
}

}  // namespace

bool take_times_sign(Scanner& in) {
  return std::ranges::any_of(times_signs, [&in](std::string_view sign) { return in.take(sign); });
}

Amount take_amount(Scanner& in) {
  Amount amount = take_count(in);
  const bool prime = in.take_prime();
  if (!amount.count) amount = take_count(in);
  amount.reversed ^= prime;
  return amount;
}

std::optional<Scanner::Number> take_count_before_group(Scanner& in) {
  Scanner ahead = in;
  const auto count = ahead.take_number();
  if (!count) return std::nullopt;
  ahead.skip_spaces();
  if (!ahead.take_one_of("xX")) take_times_sign(ahead);
  ahead.skip_spaces();
  if (!Scanner(ahead).take_one_of("([")) return std::nullopt;
  in = ahead;
  return count;
}

std::optional<Scanner::Number> take_bracketed_repeat(Scanner& in) {
  Scanner ahead = in;
  if (!ahead.take("(")) return std::nullopt;
  const bool letter = ahead.take("x");
  if (!letter && !take_times_sign(ahead)) return std::nullopt;
  const auto count = ahead.take_number();
  // Rotations are often put in brackets, and `(x2)` is one.
  if (!count || (letter && count->value <= 2) || !ahead.take(")")) return std::nullopt;
  in = ahead;
  return count;
}

Read<Amount> take_group_amount(Scanner& in, bool coordinates) {
  const std::size_t start = in.offset();
  const Amount amount = take_amount(in);
  if (!amount.count) {
    return take_repeat(in, coordinates).transform([&amount](Amount repeat) {
      return Amount{repeat.count, repeat.reversed != amount.reversed};
    });
  }
  Scanner ahead = in;
  if (ahead.take("x") && word_ends(ahead)) {
    return ambiguous(ahead, start, *amount.count, "also turn the whole cube",
                     "put a space before x to turn");
  }
  if (take_times_sign(ahead) && word_ends(ahead)) in = ahead;
  return amount;
}

bool has_coordinates(std::string_view text) {
  Scanner in(text);
  bool after_group = false;
  for (in.skip_blanks(); !in.at_end(); in.skip_blanks()) {
    if (const auto axis = in.take_one_of("XYZ")) {
      if (in.take_number() && (axis != 0 || !after_group || in.take_prime() || in.take("x2"))) {
        return true;
      }
      after_group = false;
    } else if (in.take_one_of(")]")) {
      in.take_prime();
      after_group = true;
    } else if (in.take("/*")) {
      // It is never closed, so nothing after it is read.
      break;
    } else {
      in.take_character();
      after_group = false;
    }
  }
  return false;
}

}  // namespace sixfold::rubik
