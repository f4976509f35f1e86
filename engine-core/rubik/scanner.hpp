#pragma once

#include <cstddef>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

#include "engine-core/rubik/notation.hpp"

namespace sixfold::rubik {

template <class T>
using Read = std::expected<T, NotationError>;

/// A place in a formula's text, and the smallest things that can be read there. A copy looks
/// ahead.
class Scanner {
 public:
  struct Number {
    int value;  ///< At most `max_formula_moves + 1`, however long the digits go on.
    int modulo_4;
  };

  explicit Scanner(std::string_view text) : text_(text) {}

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] std::string_view rest() const { return text_.substr(offset_); }
  [[nodiscard]] bool at_end() const { return offset_ == text_.size(); }

  /// Passes white space and comments. True if they take in the end of a line.
  bool skip_blanks();
  /// Passes the spaces within a line. True if there are any.
  bool skip_spaces();
  /// Stops before the first of these bytes, or at the end.
  void skip_to(std::string_view bytes);

  /// Each passes what it names if that comes next.
  bool take(std::string_view expected);
  bool take_prime();
  std::optional<Number> take_number();
  /// In superscript digits.
  std::optional<Number> take_raised_number();
  /// Gives the letter's index in `letters`.
  std::optional<int> take_one_of(std::string_view letters);
  /// All the bytes of one character.
  void take_character();

  /// An error that quotes the text from `start` to here, and then says `complaint` of it.
  [[nodiscard]] NotationError error(std::size_t start, const std::string& complaint) const {
    return error(start, offset_ - start, complaint);
  }
  [[nodiscard]] NotationError error(std::size_t start, std::size_t length,
                                    const std::string& complaint) const;

 private:
  std::optional<Number> take_digits(std::optional<int> (*take_digit)(Scanner&));

  std::string_view text_;
  std::size_t offset_ = 0;
};

}  // namespace sixfold::rubik
