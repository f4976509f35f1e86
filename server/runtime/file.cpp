#include "server/runtime/file.hpp"

#include <array>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

/// Far above any setting, certificate or web asset. It stops a mistaken path such as /dev/zero.
constexpr std::size_t max_file_bytes = 64 << 20;

[[noreturn]] void fail(const std::string& verb, const std::string& path, int cause = errno) {
  throw SetupError("cannot " + verb + " " + path + ": " + std::generic_category().message(cause));
}

}  // namespace

File::File(const std::string& path, int flags)
    : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (!descriptor_) fail("open", path);
}

bool File::try_lock() const { return ::flock(descriptor(), LOCK_EX | LOCK_NB) == 0; }

std::string read_file(const std::string& path) {
  const File file(path, O_RDONLY);
  std::string text;
  std::array<char, 16384> chunk{};
  while (const auto count = ::read(file.descriptor(), chunk.data(), chunk.size())) {
    if (count < 0) fail("read", path);
    text.append(chunk.data(), count);
    if (text.size() > max_file_bytes) fail("read", path, EFBIG);
  }
  text.shrink_to_fit();
  return text;
}

void write_file(const std::string& path, std::string_view text) {
  const std::string draft = path + ".new";
  const File file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  while (!text.empty()) {
    const auto count = ::write(file.descriptor(), text.data(), text.size());
    if (count < 0) fail("write", draft);
    text.remove_prefix(count);
  }
  if (::fsync(file.descriptor()) != 0) fail("write", draft);
  rename_durably(draft, path);
}

void rename_durably(const std::string& from, const std::string& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) fail("create", to);
  const File folder(to.substr(0, to.rfind('/') + 1) + ".", O_RDONLY | O_DIRECTORY);
  if (::fsync(folder.descriptor()) != 0) fail("create", to);
}

File open_data_lock(const std::string& folder) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all);
  if (error) throw SetupError("cannot create the data folder " + folder + ": " + error.message());
  return {folder + "/server.lock", O_RDONLY | O_CREAT};
}

}  // namespace sixfold::server
