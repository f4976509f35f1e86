#include "sixfold/chess/pgn_input.hpp"

#include <istream>
#include <utility>

#include "sixfold/chess/pgn_text.hpp"

namespace sixfold::chess {
namespace {

/// Even, so that no unit of UTF-16 is cut in two.
constexpr std::streamsize chunk_bytes = 16'384;

}  // namespace

char PgnInput::take() {
  const char c = window_[next_++];
  ++offset_;
  at_line_start_ = c == '\n';
  if (at_line_start_) ++line_;
  return c;
}

bool PgnInput::skip(std::string_view text) {
  if (!looking_at(text)) return false;
  for (std::size_t i = 0; i < text.size(); ++i) take();
  return true;
}

bool PgnInput::refill() {
  if (!stream_) return false;
  std::string chunk(chunk_bytes, '\0');
  stream_.read(chunk.data(), chunk_bytes);
  chunk.resize(static_cast<std::size_t>(stream_.gcount()));
  if (encoding_ == Encoding::unknown) {
    encoding_ = chunk.starts_with("\xFF\xFE")   ? Encoding::utf16_little
                : chunk.starts_with("\xFE\xFF") ? Encoding::utf16_big
                                                : Encoding::bytes;
  }
  if (encoding_ != Encoding::bytes) chunk = decode_utf16(chunk);

  window_.erase(0, std::exchange(next_, 0));
  for (const char c : chunk) {
    const bool ends_crlf = std::exchange(after_carriage_return_, c == '\r') && c == '\n';
    if (!ends_crlf) window_ += c == '\r' ? '\n' : c;
  }
  return true;
}

std::string PgnInput::decode_utf16(std::string_view bytes) {
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  std::string text;
  for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
    const char32_t unit = (bytes[high] & 0xFFU) << 8 | (bytes[1 - high] & 0xFFU);
    const char32_t leader = std::exchange(high_surrogate_, 0);
    if (unit < 0xD800 || unit >= 0xE000) {
      append_utf8(text, unit);
    } else if (unit < 0xDC00) {
      high_surrogate_ = unit;
    } else if (leader != 0) {
      append_utf8(text, 0x10000 + ((leader - 0xD800) << 10) + (unit - 0xDC00));
    }
  }
  return text;
}

}  // namespace sixfold::chess
