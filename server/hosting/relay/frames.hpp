#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/hosting/relay/node.hpp"

// What one node says to another is a stream of lines, cut into numbered frames that each fit a
// PostgreSQL notification. A frame is "FROM TO NUMBER CUT TEXT", where CUT is 1 if the text begins
// within a line.
namespace sixfold::server {

struct Frame {
  /// A notification holds 7,999 bytes.
  static constexpr std::size_t max_text_bytes = 7900;

  NodeId from = 0;
  NodeId to = 0;
  std::int64_t number = 0;
  bool cut = false;
  std::string_view text;
};

std::optional<Frame> parse_frame(std::string_view frame);

class FrameWriter {
 public:
  FrameWriter(NodeId from, NodeId to) : from_(from), to_(to) {}

  /// The line is UTF-8, with no line feed.
  void add(std::string_view line) { text_.append(line).push_back('\n'); }
  [[nodiscard]] bool empty() const { return text_.empty(); }

  /// All that was added, in one frame at least.
  std::vector<std::string> take();

 private:
  NodeId from_;
  NodeId to_;
  std::int64_t number_ = 0;
  std::string text_;
};

class FrameReader {
 public:
  struct Read {
    bool gap = false;                ///< Frames before this one are lost.
    std::vector<std::string> lines;  ///< Whole ones only.
  };

  Read read(const Frame& frame);

 private:
  std::int64_t number_ = 0;
  std::string partial_line_;
  bool start_lost_ = false;  ///< The start of the line in `partial_line_` is lost.
};

}  // namespace sixfold::server
