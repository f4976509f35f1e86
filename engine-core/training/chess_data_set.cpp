#include "engine-core/training/chess_data_set.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <numeric>

#include "engine-core/base/try.hpp"

namespace sixfold::training {
namespace {

constexpr std::size_t fewest_samples = 1000;
constexpr std::size_t samples_per_held_out = 20;
constexpr std::size_t most_held_out = 250'000;

Result<void> add_file(ChessDataSet& data, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string format(chess_data_format.size(), '\0');
  std::string teacher;
  if (!file.read(format.data(), std::ssize(format)) || format != chess_data_format ||
      !std::getline(file, teacher)) {
    return refuse(ErrorCode::invalid_file, path + " does not start with sixfold-chess-data/1");
  }
  const std::size_t count = (std::filesystem::file_size(path) - file.tellg()) / sizeof(ChessSample);
  const auto append = [&file](auto& samples, std::size_t more) {
    samples.resize(samples.size() + more);
    const auto added = std::span(samples).last(more);
    return file.read(reinterpret_cast<char*>(added.data()),
                     static_cast<std::streamsize>(added.size_bytes())) &&
           std::ranges::all_of(added, is_sound);
  };
  const std::size_t held_out = std::min(count / samples_per_held_out, most_held_out);
  if (!append(data.training, count - held_out) || !append(data.held_out, held_out)) {
    return refuse(ErrorCode::invalid_file, path + " is damaged: a sample is no chess position");
  }
  data.sources.push_back({teacher, count});
  return {};
}

}  // namespace

Result<ChessDataSet> ChessDataSet::read(const std::vector<std::string>& paths) {
  ChessDataSet data;
  std::size_t bytes = 0;
  for (const std::string& path : paths) bytes += std::filesystem::file_size(path);
  // Growing would need the memory twice, so there is room for a little more.
  data.training.reserve(bytes / (sizeof(ChessSample) - 1));
  for (const std::string& path : paths) TRY(add_file(data, path));
  if (data.training.size() < fewest_samples || data.held_out.empty()) {
    return refuse(ErrorCode::invalid_file, "training needs over 1,000 positions");
  }
  return data;
}

void ChessDataSet::draw(std::uint64_t step, std::span<ChessSample> batch) const {
  const std::uint64_t size = training.size();
  auto stride = static_cast<std::uint64_t>(static_cast<double>(size) / std::numbers::phi);
  while (std::gcd(stride, size) != 1) ++stride;
  // The product fits for up to 2^32 samples, which are 112 GB.
  std::uint64_t at = step * batch.size() % size * stride % size;
  for (ChessSample& sample : batch) {
    sample = training[at];
    at += stride;
    at -= at >= size ? size : 0;
  }
}

}  // namespace sixfold::training
