#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/time.hpp"
#include "server/hosting/relay/node.hpp"

// What one node says to another is a stream of lines, cut into numbered frames that each fit a
// PostgreSQL notification. A frame is "FROM TO NUMBER CUT OLDEST HEARD MISSING TEXT".
namespace sixfold::server {

/// What a node has had of another's frames.
struct Reception {
  std::int64_t heard = 0;    ///< The last of those that came with no gap.
  std::int64_t missing = 0;  ///< How many after that are known to be lost.
};

struct Frame {
  /// A notification holds 7,999 bytes.
  static constexpr std::size_t max_text_bytes = 7850;

  NodeId from = 0;
  NodeId to = 0;
  std::int64_t number = 0;
  bool cut = false;         ///< The text begins within a line.
  std::int64_t oldest = 0;  ///< The first frame that the sender could send again.
  Reception reception;      ///< Of the frames that go the other way.
  std::string_view text;
};

std::optional<Frame> parse_frame(std::string_view frame);

/// Keeps each frame until the other end has it, to send it again if it is lost.
class FrameWriter {
 public:
  /// Past this many, the oldest is given up.
  static constexpr std::size_t max_kept = 4096;

  /// The most that are sent again before the other end reports, so that loss cannot feed itself.
  static constexpr std::int64_t repeat_window = 64;

  FrameWriter(NodeId from, NodeId to) : from_(from), to_(to) {}

  /// The line is UTF-8, with no line feed.
  void add(std::string_view line) { text_.append(line).push_back('\n'); }
  [[nodiscard]] bool empty() const { return text_.empty(); }

  /// All that was added, in one frame at least. `own` is for the other end.
  std::vector<std::string> take(Reception own);

  /// Forgets what the other end has had, and gives the frames to send again.
  std::vector<std::string> confirm(Reception theirs, Reception own, Time now);

 private:
  /// A frame that was sent again is given this long to arrive.
  static constexpr Millis repeat_pause = 250;

  struct Kept {
    std::int64_t number = 0;
    bool cut = false;
    std::string text;
    std::optional<Time> repeated_at;
  };

  [[nodiscard]] std::string frame_of(const Kept& kept, Reception own) const;

  NodeId from_;
  NodeId to_;
  std::int64_t number_ = 0;
  std::string text_;
  std::deque<Kept> kept_;
};

/// Gives lines in order. Frames that come after a lost one wait until that has been sent again.
class FrameReader {
 public:
  struct Read {
    bool gap = false;                ///< Frames before these lines are lost for good.
    std::vector<std::string> lines;  ///< Whole ones only.
  };

  Read read(const Frame& frame);

  [[nodiscard]] Reception reception() const;

 private:
  struct Early {
    bool cut = false;
    std::string text;
  };

  void split(bool cut, std::string_view text, std::vector<std::string>& lines);

  std::int64_t number_ = 0;
  std::map<std::int64_t, Early> early_;  ///< No more than the sender keeps.
  std::string partial_line_;
  bool after_gap_ = false;
  bool start_lost_ = false;  ///< The start of the line in `partial_line_` is lost.
};

}  // namespace sixfold::server
