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
  std::array<std::int64_t, 7> head{};
  for (std::int64_t& field : head) {
    const char* end = std::to_address(frame.end());
    const auto [next, error] = std::from_chars(std::to_address(frame.begin()), end, field);
    if (error != std::errc{} || next == end || *next != ' ') return std::nullopt;
    frame = {next + 1, end};
  }
  return Frame{head[0], head[1], head[2], head[3] != 0, head[4], {head[5], head[6]}, frame};
}

std::vector<std::string> FrameWriter::take(Reception own) {
  const std::string all = std::exchange(text_, {});
  std::vector<std::string> frames;
  std::size_t start = 0;
  while (frames.empty() || start < all.size()) {
    std::size_t end = std::min(all.size(), start + Frame::max_text_bytes);
    // PostgreSQL refuses half a character.
    for (int back = 0; back < 3 && continues_character(all[end]); ++back) --end;
    const bool cut = start > 0 && all[start - 1] != '\n';
    if (kept_.size() == max_kept) kept_.pop_front();
    frames.push_back(
        frame_of(kept_.emplace_back(++number_, cut, all.substr(start, end - start)), own));
    start = end;
  }
  return frames;
}

std::vector<std::string> FrameWriter::confirm(Reception theirs, Reception own, Time now) {
  while (!kept_.empty() && kept_.front().number <= theirs.heard) kept_.pop_front();
  std::vector<std::string> frames;
  for (Kept& kept : kept_) {
    if (kept.number > theirs.heard + std::min(theirs.missing, repeat_window)) break;
    if (kept.repeated_at && now - *kept.repeated_at < repeat_pause) continue;
    kept.repeated_at = now;
    frames.push_back(frame_of(kept, own));
  }
  return frames;
}

std::string FrameWriter::frame_of(const Kept& kept, Reception own) const {
  return std::format("{} {} {} {:d} {} {} {} {}", from_, to_, kept.number, kept.cut,
                     kept_.front().number, own.heard, own.missing, kept.text);
}

FrameReader::Read FrameReader::read(const Frame& frame) {
  Read read{.gap = frame.oldest > number_ + 1};
  if (read.gap) {
    number_ = frame.oldest - 1;
    early_.erase(early_.begin(), early_.upper_bound(number_));
    partial_line_.clear();
    after_gap_ = true;
  }
  if (frame.number > number_) early_.try_emplace(frame.number, frame.cut, std::string(frame.text));
  while (const auto next = early_.extract(number_ + 1)) {
    ++number_;
    split(next.mapped().cut, next.mapped().text, read.lines);
  }
  return read;
}

Reception FrameReader::reception() const {
  return {number_, early_.empty() ? 0 : early_.begin()->first - number_ - 1};
}

void FrameReader::split(bool cut, std::string_view text, std::vector<std::string>& lines) {
  if (std::exchange(after_gap_, false)) start_lost_ = cut;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    std::string line = std::exchange(partial_line_, {});
    line.append(text.substr(0, end));
    if (!std::exchange(start_lost_, false)) lines.push_back(std::move(line));
    text.remove_prefix(end + 1);
  }
  partial_line_.append(text);
}

}  // namespace sixfold::server
