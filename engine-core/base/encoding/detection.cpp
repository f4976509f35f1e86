#include "engine-core/base/encoding/detection.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include <unicode/ucsdet.h>

// web/src/ui/decode_text.ts has the same table and sample.
namespace sixfold::encoding {
namespace {

/// Tried in this order, each with the least confidence at which it is believed.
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

}  // namespace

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

}  // namespace sixfold::encoding
