#include "engine-core/cli/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine-core/base/try.hpp"

namespace sixfold::cli {
namespace {

constexpr std::size_t max_file_bytes = 16 << 20;

std::unexpected<Error> failure(const std::string& verb, const std::string& path, int error) {
  return refuse(ErrorCode::invalid_file,
                "cannot " + verb + " " + path + ": " + std::generic_category().message(error));
}

/// The file that a link leads to, so that saving keeps the link.
std::string resolved(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> real(realpath(path.c_str(), nullptr), std::free);
  return real ? real.get() : path;
}

mode_t default_permissions() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0) return false;
    text.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace

Error in_file(const std::string& path, const Error& error) {
  return {error.code, path + ": " + error.message};
}

Result<std::unique_ptr<encoding::DecodedStream>> open_file(const std::string& path,
                                                           const std::string& encoding) {
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  // A folder opens, and fails only when it is read.
  if (*file) file->peek();
  if (file->fail()) return failure("read", path, errno);
  return std::make_unique<encoding::DecodedStream>(std::move(file), encoding);
}

Result<std::string> read_file(const std::string& path) {
  TRY_ASSIGN(const auto opened, open_file(path));
  std::istream& file = *opened;
  std::string text;
  for (std::array<char, 65'536> chunk{}; file && text.size() <= max_file_bytes;) {
    file.read(chunk.data(), chunk.size());
    text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) return failure("read", path, errno);
  if (text.size() > max_file_bytes) return refuse(ErrorCode::too_large, path + " is over 16 MiB");
  return text;
}

Result<void> append_file(const std::string& path, std::string_view text) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) return failure("write", path, errno);
  const bool written = write_all(descriptor, text);
  const int error = errno;
  close(descriptor);
  if (written) return {};
  return failure("write", path, error);
}

Result<void> save_file(const std::string& path, std::string_view text) {
  const std::string target = resolved(path);
  struct stat old{};
  const bool exists = stat(target.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    return refuse(ErrorCode::invalid_file, "cannot write " + path + ": it is not a regular file");
  }
  if (exists && access(target.c_str(), W_OK) != 0) return failure("write", path, errno);

  std::string draft = target + ".XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return failure("write", path, errno);
  const bool saved = fchmod(descriptor, exists ? old.st_mode & 0777 : default_permissions()) == 0 &&
                     write_all(descriptor, text) && fsync(descriptor) == 0 &&
                     std::rename(draft.c_str(), target.c_str()) == 0;
  const int error = errno;
  close(descriptor);
  if (saved) return {};
  unlink(draft.c_str());
  return failure("write", path, error);
}

}  // namespace sixfold::cli
