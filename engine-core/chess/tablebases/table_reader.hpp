#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

namespace sixfold::chess {

/// The little-endian number in up to eight bytes.
inline std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  }
  return value;
}

/// A place in a table file. Past the end it reads zeros, so the place need be checked only once.
class TableReader {
 public:
  explicit TableReader(std::istream& stream) : stream_(stream) {}

  [[nodiscard]] std::uint64_t offset() const { return offset_; }

  /// Returns where the skipped part began.
  std::uint64_t skip(std::uint64_t size) {
    offset_ += size;
    return offset_ - size;
  }

  void align(std::uint64_t unit) { skip((unit - offset_ % unit) % unit); }
  std::string take(std::size_t size) { return bytes_at(skip(size), size); }
  std::uint32_t number(std::size_t size) {
    return static_cast<std::uint32_t>(little_endian(take(size)));
  }

  std::string bytes_at(std::uint64_t offset, std::size_t size) {
    std::string bytes(size, '\0');
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(offset));
    stream_.read(bytes.data(), static_cast<std::streamsize>(size));
    return bytes;
  }

 private:
  std::istream& stream_;
  std::uint64_t offset_ = 0;
};

}  // namespace sixfold::chess
