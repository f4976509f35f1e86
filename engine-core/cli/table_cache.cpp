#include "engine-core/cli/table_cache.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>

#include "engine-core/cli/command.hpp"
#include "engine-core/cli/files.hpp"

namespace sixfold::cli {
namespace {

namespace fs = std::filesystem;

/// More than all the tables together.
constexpr std::uintmax_t max_table_bytes = 256 << 20;

/// Empty if the environment names none.
fs::path cache_folder() {
  for (const auto& [variable, below] : {std::pair{"SIXFOLD_CACHE", "rubik"},
                                        {"XDG_CACHE_HOME", "sixfold/rubik"},
                                        {"HOME", ".cache/sixfold/rubik"}}) {
    const char* root = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
    if (root != nullptr && *root != '\0') return fs::path(root) / below;
  }
  return {};
}

std::optional<std::vector<std::byte>> load_table(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error || size > max_table_bytes) return std::nullopt;
  std::vector<std::byte> bytes(size);
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) return std::nullopt;
  return bytes;
}

Result<void> save_table(const fs::path& folder, std::string_view name,
                        std::span<const std::byte> bytes) {
  if (folder.empty()) return refuse(ErrorCode::invalid_file, "HOME is not set");
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    return refuse(ErrorCode::invalid_file,
                  "cannot make " + folder.string() + ": " + error.message());
  }
  return save_file(folder / name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

rubik::TableStore table_cache() {
  const fs::path folder = cache_folder();
  const auto load = [folder](std::string_view name) {
    return folder.empty() ? std::nullopt : load_table(folder / name);
  };
  const auto save = [folder, told = std::make_shared<bool>()](std::string_view name,
                                                              std::span<const std::byte> bytes) {
    const auto saved = save_table(folder, name, bytes);
    if (saved || std::exchange(*told, true)) return;
    tell(saved.error().message +
         ", so the solver's tables are not kept; SIXFOLD_CACHE names another folder for them");
  };
  return {load, save};
}

}  // namespace sixfold::cli
