// The chess network's file, which docs/programmers/files.md describes.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "engine-core/eval/chess_network.hpp"
#include "engine-core/eval/network_file.hpp"

namespace sixfold::eval {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view chess_format_1 = "sixfold-chess-network/1\n";
constexpr std::string_view chess_format_2 = "sixfold-chess-network/2\n";

/// Version 1 has zeros after its name, one block and one bucket.
struct ChessHeader {
  std::array<char, 28> format;
  std::uint32_t width;
  ChessNetwork::KingBuckets king_buckets;
};

/// In version 2 a hidden weight is one byte if it is at least this and below its negative. The 16
/// other bytes hold the top of a number of 12 bits, whose low byte follows.
constexpr int least_short_weight = -120;
constexpr int short_weights = -2 * least_short_weight;
constexpr int least_long_weight = -2048;

constexpr std::size_t longest_chess_file =
    sizeof(ChessHeader) + sizeof(ChessNetwork::output_biases) +
    (ChessNetwork::max_buckets * ChessNetwork::features + ChessNetwork::phases * 2) *
        ChessNetwork::max_blocks * sizeof(ChessNetwork::Block);

/// Each `read` returns whether the file had enough.
class ChessFileReader {
 public:
  explicit ChessFileReader(std::span<const unsigned char> file) : rest_(file) {}

  bool read(std::span<std::byte> to) {
    if (rest_.size() < to.size()) return false;
    std::memcpy(to.data(), rest_.data(), to.size());
    rest_ = rest_.subspan(to.size());
    return true;
  }

  bool read_packed(std::span<ChessNetwork::Block> blocks) {
    auto next = rest_.begin();
    const auto end = rest_.end();
    for (auto& block : blocks) {
      for (std::int16_t& weight : block) {
        if (next == end) return false;
        const int first = *next++;
        weight = static_cast<std::int16_t>(least_short_weight + first);
        if (first < short_weights) continue;
        if (next == end) return false;
        weight =
            static_cast<std::int16_t>(least_long_weight + (first - short_weights) * 256 + *next++);
      }
    }
    rest_ = {next, end};
    return true;
  }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

 private:
  std::span<const unsigned char> rest_;
};

bool all_within(std::span<const ChessNetwork::Block> blocks, int limit) {
  int largest = 0;
  for (const auto& block : blocks) {
    for (const int weight : block) largest = std::max(largest, std::abs(weight));
  }
  return largest <= limit;
}

}  // namespace

Result<std::shared_ptr<const ChessNetwork>> ChessNetwork::parse(
    std::span<const unsigned char> file) {
  const auto invalid = [](const char* reason) { return refuse(ErrorCode::invalid_file, reason); };
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  const bool packed = text.starts_with(chess_format_2);
  if (!packed && !text.starts_with(chess_format_1)) {
    return invalid("it does not start with sixfold-chess-network/1 or /2");
  }
  ChessFileReader reader(file);
  const auto read = [&reader](auto&& part) {
    return reader.read(std::as_writable_bytes(std::span(part)));
  };
  ChessHeader header{};
  if (!read(std::span(&header, 1))) return invalid("it ends within its header");
  if (!packed) header = {.width = block_width};
  if (header.width == 0 || header.width % block_width != 0 ||
      header.width > max_blocks * block_width) {
    return invalid("its width is not 256, 512, 768 or 1024");
  }
  if (std::ranges::max(header.king_buckets) >= max_buckets) {
    return invalid("it has more than 16 king buckets");
  }

  auto network = std::make_shared<ChessNetwork>(header.width / block_width, header.king_buckets);
  if (!(packed ? reader.read_packed(network->hidden) : read(network->hidden)) ||
      !read(network->output) || !read(network->output_biases)) {
    return invalid("it is shorter than a chess network of its shape");
  }
  if (!reader.at_end()) return invalid("it is longer than a chess network of its shape");
  if (!all_within(network->hidden, max_hidden_weight) ||
      !all_within(network->output, max_output_weight)) {
    return invalid("its weights are so large that a sum could overflow");
  }
  return network;
}

Result<std::shared_ptr<const ChessNetwork>> ChessNetwork::load(const std::string& path) {
  return load_network_file(path, longest_chess_file, parse);
}

std::string ChessNetwork::file() const {
  std::string bytes;
  const auto write = [&bytes](const auto& part) {
    bytes.append(reinterpret_cast<const char*>(part.data()), std::span(part).size_bytes());
  };
  ChessHeader header{.width = static_cast<std::uint32_t>(blocks * block_width),
                     .king_buckets = king_buckets};
  std::ranges::copy(chess_format_2, header.format.begin());
  write(std::span(&header, 1));
  for (const Block& block : hidden) {
    for (const int weight : block) {
      if (weight >= least_short_weight && weight < -least_short_weight) {
        bytes += static_cast<char>(weight - least_short_weight);
      } else {
        bytes += static_cast<char>(short_weights + (weight - least_long_weight) / 256);
        bytes += static_cast<char>((weight - least_long_weight) % 256);
      }
    }
  }
  write(output);
  write(output_biases);
  return bytes;
}

}  // namespace sixfold::eval
