#include "engine-core/chess/pgn/pgn_input.hpp"

#include <istream>
#include <utility>

namespace sixfold::chess {
namespace {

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

  window_.erase(0, std::exchange(next_, 0));
  for (const char c : chunk) {
    const bool ends_crlf = std::exchange(after_carriage_return_, c == '\r') && c == '\n';
    if (!ends_crlf) window_ += c == '\r' ? '\n' : c;
  }
  return true;
}

}  // namespace sixfold::chess
