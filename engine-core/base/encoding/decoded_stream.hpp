#pragma once

#include <istream>
#include <memory>
#include <string>
#include <utility>

#include "engine-core/base/error.hpp"

namespace sixfold::encoding {

/// Refuses a name that ICU has no converter for.
Result<void> check_name(const std::string& encoding);

/// A file as UTF-8, a block at a time. It goes bad if the file does.
class DecodedStream : public std::istream {
 public:
  /// With no `encoding`, it is detected where the file first leaves ASCII. One that is given must
  /// have passed `check_name`.
  explicit DecodedStream(std::unique_ptr<std::istream> bytes, const std::string& encoding = "");
  ~DecodedStream() override;

  /// Empty while all has been ASCII.
  [[nodiscard]] const std::string& encoding() const;

  /// Whether any bytes so far had no meaning in the encoding, and were replaced.
  [[nodiscard]] bool damaged() const;

 private:
  class Buffer;
  std::unique_ptr<Buffer> buffer_;
};

/// For a reader that opens its files itself.
inline std::unique_ptr<std::istream> decode(std::unique_ptr<std::istream> bytes) {
  return std::make_unique<DecodedStream>(std::move(bytes));
}

}  // namespace sixfold::encoding
