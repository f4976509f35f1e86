#include "server/hosting/relay/frames.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <utility>

namespace sixfold::server {
namespace {

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

std::optional<Frame> parse_frame(std::string_view frame) {
  std::array<std::int64_t, 4> head{};
  for (std::int64_t& field : head) {
    const char* end = std::to_address(frame.end());
    const auto [next, error] = std::from_chars(std::to_address(frame.begin()), end, field);
    if (error != std::errc{} || next == end || *next != ' ') return std::nullopt;
    frame = {next + 1, end};
  }
  return Frame{head[0], head[1], head[2], head[3] != 0, frame};
}

std::vector<std::string> FrameWriter::take() {
  const std::string all = std::exchange(text_, {});
  std::vector<std::string> frames;
  std::size_t start = 0;
  while (frames.empty() || start < all.size()) {
    std::size_t end = std::min(all.size(), start + Frame::max_text_bytes);
    // PostgreSQL refuses half a character.
    for (int back = 0; back < 3 && continues_character(all[end]); ++back) --end;
    const bool cut = start > 0 && all[start - 1] != '\n';
    frames.push_back(std::format("{} {} {} {:d} {}", from_, to_, ++number_, cut,
                                 std::string_view(all).substr(start, end - start)));
    start = end;
  }
  return frames;
}

FrameReader::Read FrameReader::read(const Frame& frame) {
  if (frame.number <= number_) return {};
  Read read{.gap = frame.number != number_ + 1};
  number_ = frame.number;
  if (read.gap) {
    partial_line_.clear();
    start_lost_ = frame.cut;
  }
  std::string_view text = frame.text;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    std::string line = std::exchange(partial_line_, {});
    line.append(text.substr(0, end));
    if (!std::exchange(start_lost_, false)) read.lines.push_back(std::move(line));
    text.remove_prefix(end + 1);
  }
  partial_line_.append(text);
  return read;
}

}  // namespace sixfold::server
