#include "engine-core/base/encoding/decoded_stream.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <utility>

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

#include "engine-core/base/text.hpp"

namespace sixfold::encoding {
namespace {

constexpr std::streamsize block_bytes = 1 << 16;
/// How much more is read before the encoding is settled.
constexpr std::streamsize look_ahead_bytes = 1 << 20;

/// Tried in this order, each with the least confidence at which it is believed.
/// web/src/ui/decode_text.ts has the same table and sample.
constexpr auto encodings = std::to_array<std::pair<std::string_view, int>>(
    {{"UTF-16LE", 100}, {"UTF-16BE", 100}, {"UTF-8", 25}, {"windows-1251", 1}});
constexpr std::size_t sample_bytes = 8000;

/// Moves and tag names read as English, so only runs of bytes beyond ASCII are sampled.
std::string sample_of(std::string_view bytes) {
  const auto high = [bytes](std::size_t at) {
    return at < bytes.size() && (bytes[at] & 0x80) != 0;
  };
  std::string sample;
  for (std::size_t at = 0; at < bytes.size() && sample.size() < sample_bytes; ++at) {
    if (!high(at) || !(high(at - 1) || high(at + 1))) continue;
    sample += bytes[at];
    if (!high(at + 1)) sample += ' ';
  }
  return sample;
}

/// What ICU recognises, and otherwise windows-1252: the superset of Latin-1, which PGN prescribes.
std::string detect(std::string_view bytes) {
  const std::string sample = sample_of(bytes);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), static_cast<std::int32_t>(sample.size()),
                 &status);
  std::int32_t count = 0;
  const auto* const* matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const auto& [name, least] : encodings) {
    for (const UCharsetMatch* match : std::span(matches, static_cast<std::size_t>(count))) {
      if (ucsdet_getName(match, &status) == name && ucsdet_getConfidence(match, &status) >= least) {
        return std::string(name);
      }
    }
  }
  return "windows-1252";
}

icu::LocalUConverterPointer open_converter(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  return icu::LocalUConverterPointer(ucnv_open(encoding.c_str(), &status));
}

bool is_ascii(std::string_view bytes) {
  return std::ranges::none_of(bytes, [](char byte) { return (byte & 0x80) != 0; });
}

}  // namespace

Result<void> check_name(const std::string& encoding) {
  if (open_converter(encoding).isValid()) return {};
  return refuse(ErrorCode::invalid_file,
                quote(encoding) + " is not an encoding, such as utf-8 or windows-1250");
}

class DecodedStream::Buffer : public std::streambuf {
 public:
  explicit Buffer(std::unique_ptr<std::istream> bytes) : bytes_(std::move(bytes)) {}

  void settle(const std::string& name) {
    encoding = name;
    source_ = open_converter(name);
    target_ = open_converter("UTF-8");
    UErrorCode status = U_ZERO_ERROR;
    ucnv_setToUCallBack(source_.getAlias(), replace, this, nullptr, nullptr, &status);
  }

  std::string encoding;
  mutable bool damaged = false;

 private:
  static void replace(const void* buffer, UConverterToUnicodeArgs* arguments, const char* /*bytes*/,
                      std::int32_t /*length*/, UConverterCallbackReason reason,
                      UErrorCode* status) {
    if (reason > UCNV_IRREGULAR) return;
    static_cast<const Buffer*>(buffer)->damaged = true;
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(arguments, u"\uFFFD", 1, 0, status);
  }

  std::string read(std::streamsize size) {
    std::string block(static_cast<std::size_t>(size), '\0');
    bytes_->read(block.data(), size);
    // The stream that asks for more catches this, and goes bad.
    if (bytes_->bad()) throw std::ios::failure("the file cannot be read");
    block.resize(static_cast<std::size_t>(bytes_->gcount()));
    return block;
  }

  /// The converters keep what they have of a character that the block cuts.
  std::string convert(std::string_view block) {
    std::string text;
    const char* from = std::to_address(block.begin());
    std::array<char, 4096> part{};
    for (UErrorCode status = U_BUFFER_OVERFLOW_ERROR; status == U_BUFFER_OVERFLOW_ERROR;) {
      status = U_ZERO_ERROR;
      char* to = part.data();
      ucnv_convertEx(target_.getAlias(), source_.getAlias(), &to, std::to_address(part.end()),
                     &from, std::to_address(block.end()), pivot_.data(), &pivot_from_, &pivot_to_,
                     std::to_address(pivot_.end()), 0, static_cast<UBool>(bytes_->eof()), &status);
      text.append(part.data(), to);
    }
    return text;
  }

  int_type underflow() override {
    text_.clear();
    while (text_.empty() && *bytes_) {
      text_ = read(block_bytes);
      if (encoding.empty() && !is_ascii(text_)) {
        text_ += read(look_ahead_bytes);
        settle(detect(text_));
      }
      if (!encoding.empty()) text_ = convert(text_);
    }
    setg(text_.data(), text_.data(), std::to_address(text_.end()));
    return text_.empty() ? traits_type::eof() : traits_type::to_int_type(text_.front());
  }

  std::unique_ptr<std::istream> bytes_;
  std::string text_;
  icu::LocalUConverterPointer source_;
  icu::LocalUConverterPointer target_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_from_ = pivot_.data();
  UChar* pivot_to_ = pivot_.data();
};

DecodedStream::DecodedStream(std::unique_ptr<std::istream> bytes, const std::string& encoding)
    : std::istream(nullptr), buffer_(std::make_unique<Buffer>(std::move(bytes))) {
  if (!encoding.empty()) buffer_->settle(encoding);
  rdbuf(buffer_.get());
}

DecodedStream::~DecodedStream() = default;

const std::string& DecodedStream::encoding() const { return buffer_->encoding; }

bool DecodedStream::damaged() const { return buffer_->damaged; }

}  // namespace sixfold::encoding
