#include "server/db/postgres_programs.hpp"

#include <array>
#include <cstring>
#include <filesystem>
#include <span>
#include <system_error>

#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine-core/base/text.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> folders() {
  std::vector<std::string> all;
  std::error_code unknown;
  const fs::path package = fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path();
  if (!unknown) all.push_back(package / "lib/postgresql/bin");
  all.emplace_back(SIXFOLD_POSTGRES_FOLDER);
  const char* path = secure_getenv("PATH");
  for (const auto folder : split(path != nullptr ? path : "", ':')) all.emplace_back(folder);

  glob_t found{};
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the pattern names no user and no variable.
  if (glob("/usr/{lib/postgresql/,pgsql-}*/bin", GLOB_BRACE, nullptr, &found) == 0) {
    all.append_range(std::span(found.gl_pathv, found.gl_pathc));
  }
  globfree(&found);
  return all;
}

constexpr uid_t nobody_id = 65534;

// These run between fork and exec, where only async-signal-safe calls are allowed.

bool write_to(const char* path, const char* text) {
  const int file = open(path, O_WRONLY | O_CLOEXEC);
  return file >= 0 && write(file, text, std::strlen(text)) > 0 && close(file) == 0;
}

bool enter_user_namespace() {
  return unshare(CLONE_NEWUSER) == 0 && write_to("/proc/self/setgroups", "deny") &&
         write_to("/proc/self/uid_map", "1000 0 1") && write_to("/proc/self/gid_map", "1000 0 1");
}

/// The programs and the data usually lie under /root, which nobody cannot enter unaided.
bool become_nobody() {
  constexpr __u32 capability = CAP_TO_MASK(CAP_DAC_READ_SEARCH) | CAP_TO_MASK(CAP_DAC_OVERRIDE);
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> sets{};
  if (syscall(SYS_capget, &header, sets.data()) != 0) return false;
  // The narrower of the two will do, but containers usually grant only the wider.
  const __u32 held = sets[0].permitted & capability;
  const int kept =
      (held & CAP_TO_MASK(CAP_DAC_READ_SEARCH)) != 0 ? CAP_DAC_READ_SEARCH : CAP_DAC_OVERRIDE;
  const __u32 mask = CAP_TO_MASK(kept);
  sets = {{{mask, mask, mask}, {}}};
  return prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP) == 0 && setgroups(0, nullptr) == 0 &&
         setgid(nobody_id) == 0 && setuid(nobody_id) == 0 &&
         syscall(SYS_capset, &header, sets.data()) == 0 &&
         prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, kept, 0, 0) == 0;
}

bool assume(Identity identity) {
  if (identity == Identity::user_namespace) return enter_user_namespace();
  return identity == Identity::inherited || become_nobody();
}

}  // namespace

std::vector<std::string> find_postgres_programs(const std::string& name) {
  std::vector<std::string> programs;
  for (const std::string& folder : folders()) {
    std::string program = fs::path(folder + "/").append(name);
    if (access(program.c_str(), X_OK) == 0) programs.push_back(std::move(program));
  }
  if (programs.empty()) {
    throw SetupError("PostgreSQL's " + name +
                     " is not on PATH. Install it, or give --database URL");
  }
  return programs;
}

Identity identity_for(const std::string& folder) {
  if (geteuid() != 0) return Identity::inherited;
  struct stat existing{};
  if (stat(folder.c_str(), &existing) == 0 && existing.st_uid == nobody_id) return Identity::nobody;

  const pid_t probe = fork();
  if (probe < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (probe == 0) _exit(enter_user_namespace() ? 0 : 1);
  int status = 1;
  waitpid(probe, &status, 0);
  return status == 0 ? Identity::user_namespace : Identity::nobody;
}

void transfer_folder(Identity identity, const std::string& folder) {
  struct stat existing{};
  if (identity != Identity::nobody || stat(folder.c_str(), &existing) != 0) return;
  if (existing.st_uid != 0) return;
  const auto give = [](const std::string& path) {
    if (lchown(path.c_str(), nobody_id, nobody_id) == 0) return;
    throw std::system_error(errno, std::generic_category(), "cannot change the owner of " + path);
  };
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    give(entry.path());
  }
  // Last, so that the next start finishes what was interrupted.
  give(fs::canonical(folder));
}

void make_folder_for(Identity identity, const std::string& folder) {
  if (mkdir(folder.c_str(), S_IRWXU) != 0 ||
      (identity == Identity::nobody && chown(folder.c_str(), nobody_id, nobody_id) != 0)) {
    throw std::system_error(errno, std::generic_category(), "cannot create " + folder);
  }
}

ChildProcess start_child(const std::string& program, std::vector<std::string> arguments,
                         Identity identity, const File& output, const File* kept,
                         std::vector<std::string> variables) {
  const auto prepare = [identity, parent = getpid()] {
    // A change of identity clears the death signal, so that is asked for afterwards.
    return setsid() >= 0 && chdir("/") == 0 && assume(identity) &&
           prctl(PR_SET_PDEATHSIG, SIGINT) == 0 && getppid() == parent;
  };
  const File nothing("/dev/null", O_RDONLY);
  auto child = ChildProcess::start({.program = program,
                                    .arguments = std::move(arguments),
                                    .input = nothing.descriptor(),
                                    .output = output.descriptor(),
                                    .error = output.descriptor(),
                                    .kept = kept != nullptr ? kept->descriptor() : -1,
                                    .variables = std::move(variables),
                                    .prepare = prepare,
                                    .stop_signal = SIGINT});
  if (child) return *std::move(child);
  const bool sheds_root = identity != Identity::inherited;
  throw std::runtime_error(child.error().message +
                           (sheds_root ? " (as a user other than root)" : ""));
}

}  // namespace sixfold::server
