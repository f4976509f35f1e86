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
  std::vector<Result<std::string>> feed(std::string_view bytes);

  /// The start of a line whose end has not come.
  [[nodiscard]] const std::string& partial() const { return partial_; }

  void clear();

 private:
  std::size_t max_bytes_;
  std::string partial_;
  bool skipping_ = false;
};

}  // namespace sixfold::server::bridges
