#include "engine-core/chess/tablebases/shared_library.hpp"

#ifdef __linux__
#include <cerrno>
#include <fstream>
#include <system_error>

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace sixfold::chess {

#ifdef __linux__

namespace {

Result<void*> load(const std::string& name) {
  if (void* library = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) return library;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc and musl keep this message for each thread.
  return refuse(ErrorCode::invalid_file, dlerror());
}

/// The loader gives a file only one set of variables, so another set takes another file.
Result<void*> load_copy(const std::string& original) {
  const int descriptor = memfd_create("sixfold-library", MFD_CLOEXEC);
  const std::string path = "/proc/self/fd/" + std::to_string(descriptor);
  Result<void*> library;
  if (descriptor >= 0 && std::ofstream(path) << std::ifstream(original).rdbuf() << std::flush) {
    library = load(path);
  } else {
    const std::string cause = std::generic_category().message(errno);
    library = refuse(ErrorCode::invalid_file, "cannot copy " + original + ": " + cause);
  }
  // On success it stays open, or a later copy would get its path and be taken for this one.
  if (!library && descriptor >= 0) close(descriptor);
  return library;
}

}  // namespace

Result<void*> load_unshared(const std::string& name) {
  void* loaded = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
  const link_map* entry = nullptr;
  if (loaded == nullptr || dlinfo(loaded, RTLD_DI_LINKMAP, static_cast<void*>(&entry)) != 0) {
    return load(name);
  }
  return load_copy(entry->l_name);
}

void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

#else

Result<void*> load_unshared(const std::string& name) {
  return refuse(ErrorCode::invalid_file, name + ": libraries are loaded only on Linux");
}

void* find_symbol(void* /*library*/, const char* /*name*/) { return nullptr; }

#endif

}  // namespace sixfold::chess
