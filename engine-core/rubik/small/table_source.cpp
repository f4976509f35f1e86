#include "engine-core/rubik/small/table_source.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engine-core/base/split_mix.hpp"

namespace sixfold::rubik::small {
namespace {

/// Raise this when any table's numbering or horizon changes.
constexpr std::uint64_t version = 1;

/// `table` is whole words. Each step is one to one, so damage to a single word always shows.
std::array<std::byte, TableSource::checksum_size> checksum(std::string_view name,
                                                           std::span<const std::byte> table) {
  std::uint64_t sum = split_mix(version);
  for (const char letter : name) sum = split_mix(sum ^ static_cast<unsigned char>(letter));
  for (std::size_t offset = 0; offset < table.size(); offset += sizeof sum) {
    std::uint64_t word = 0;
    std::memcpy(&word, &table[offset], sizeof word);
    sum = std::rotl(sum, 29) * 0x9E37'79B9'7F4A'7C15 + word;
  }
  return std::bit_cast<std::array<std::byte, TableSource::checksum_size>>(sum);
}

}  // namespace

std::optional<std::vector<std::byte>> TableSource::load(std::string_view name,
                                                        std::size_t size) const {
  if (!store_.load) return std::nullopt;
  auto bytes = store_.load(name);
  if (!bytes || bytes->size() != size + checksum_size) return std::nullopt;
  const auto expected = checksum(name, std::span(*bytes).first(size));
  if (std::memcmp(&(*bytes)[size], expected.data(), checksum_size) != 0) return std::nullopt;
  return bytes;
}

void TableSource::save(std::string_view name, std::vector<std::byte>& bytes) const {
  if (!store_.save) return;
  const std::size_t size = bytes.size() - checksum_size;
  std::memcpy(&bytes[size], checksum(name, std::span(bytes).first(size)).data(), checksum_size);
  store_.save(name, bytes);
}

}  // namespace sixfold::rubik::small
