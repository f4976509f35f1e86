#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/error.hpp"

namespace sixfold::server::bridges {

/// Cuts a stream of bytes into lines, however it was split on the way, in bounded memory.
class Lines {
 public:
  explicit Lines(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  /// The lines that these bytes complete, without LF or CRLF. A line that passes the limit is
  /// refused once, at that moment, and the rest of it is dropped.
  std::vector<Result<std::string>> feed(std::string_view bytes) {
    std::vector<Result<std::string>> lines;
    while (!bytes.empty()) {
      const auto end = bytes.find('\n');
      const auto piece = bytes.substr(0, end);
      if (!skipping_ && partial_.size() + piece.size() > max_bytes_) {
        lines.emplace_back(refuse(ErrorCode::too_large,
                                  "a line has more than " + std::to_string(max_bytes_) + " bytes"));
        skipping_ = true;
        partial_.clear();
      }
      if (!skipping_) partial_ += piece;
      if (end == std::string_view::npos) break;
      if (partial_.ends_with('\r')) partial_.pop_back();
      if (!skipping_) lines.emplace_back(partial_);
      clear();
      bytes.remove_prefix(end + 1);
    }
    return lines;
  }

  /// The start of a line whose end has not come.
  [[nodiscard]] const std::string& partial() const { return partial_; }

  void clear() {
    partial_.clear();
    skipping_ = false;
  }

 private:
  std::size_t max_bytes_;
  std::string partial_;
  bool skipping_ = false;
};

}  // namespace sixfold::server::bridges
