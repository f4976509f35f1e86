#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace sixfold::chess {

/// The bytes of a UTF-8 stream through a small window, with a little look-ahead. CR and CRLF arrive
/// as LF.
class PgnInput {
 public:
  explicit PgnInput(std::istream& stream) : stream_(stream) {}

  /// The next `size` bytes, or fewer at the end. Valid until the next call.
  std::string_view ahead(std::size_t size) {
    while (window_.size() - next_ < size && refill()) {
    }
    return std::string_view(window_).substr(next_, size);
  }

  bool at_end() { return ahead(1).empty(); }
  bool looking_at(std::string_view text) { return ahead(text.size()) == text; }

  /// These two need a byte to be left.
  [[nodiscard]] char peek() const { return window_[next_]; }
  char take();

  /// Takes `text` if it comes next.
  bool skip(std::string_view text);

  [[nodiscard]] std::uint64_t offset() const { return offset_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] bool at_line_start() const { return at_line_start_; }

 private:
  bool refill();

  std::istream& stream_;
  bool after_carriage_return_ = false;
  std::string window_;
  std::size_t next_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t line_ = 1;
  bool at_line_start_ = true;
};

}  // namespace sixfold::chess
