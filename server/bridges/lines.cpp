#include "server/bridges/lines.hpp"

namespace sixfold::server::bridges {

std::vector<Result<std::string>> Lines::feed(std::string_view bytes) {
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

void Lines::clear() {
  partial_.clear();
  skipping_ = false;
}

}  // namespace sixfold::server::bridges
