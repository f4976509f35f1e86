#include "server/db/child.hpp"

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// Between fork and exec only async-signal-safe calls are allowed, so nothing there allocates.
namespace sixfold::server {
namespace {

constexpr uid_t nobody_id = 65534;
constexpr int kept_descriptor = 3;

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

/// Asio's sockets are not closed on exec, and a child that held the listener would hold the port.
void close_from(int first) {
  constexpr long close_range_call = 436;  // Linux 5.9, which is newer than the toolchain's headers.
  if (syscall(close_range_call, first, ~0U, 0) == 0) return;
  for (int descriptor = first, end = getdtablesize(); descriptor < end; ++descriptor) {
    close(descriptor);
  }
}

[[noreturn]] void become(char* const* arguments, Identity identity, int output, int kept,
                         pid_t parent) {
  setsid();
  const int input = open("/dev/null", O_RDONLY);
  if (dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
      dup2(output, STDERR_FILENO) >= 0 && dup2(kept, kept_descriptor) >= 0 &&
      fcntl(kept_descriptor, F_SETFD, 0) == 0) {
    close_from(kept_descriptor + 1);
    // A change of identity clears the death signal, so it is asked for afterwards.
    if (signal(SIGINT, SIG_DFL) != SIG_ERR && chdir("/") == 0 && assume(identity) &&
        prctl(PR_SET_PDEATHSIG, SIGINT) == 0 && getppid() == parent) {
      execv(arguments[0], arguments);
    }
  }
  constexpr std::string_view failure =
      "the program could not be started as a user other than root\n";
  std::ignore = write(STDERR_FILENO, failure.data(), failure.size());
  _exit(1);
}

pid_t fork_or_throw() {
  const pid_t id = fork();
  if (id < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  return id;
}

}  // namespace

Identity identity_for(const std::string& folder) {
  if (geteuid() != 0) return Identity::inherited;
  struct stat existing{};
  if (stat(folder.c_str(), &existing) == 0 && existing.st_uid == nobody_id) return Identity::nobody;

  const pid_t probe = fork_or_throw();
  if (probe == 0) _exit(enter_user_namespace() ? 0 : 1);
  int status = 1;
  waitpid(probe, &status, 0);
  return status == 0 ? Identity::user_namespace : Identity::nobody;
}

void hand_over(Identity identity, const std::string& folder) {
  struct stat existing{};
  if (identity != Identity::nobody || stat(folder.c_str(), &existing) != 0) return;
  if (existing.st_uid != 0) return;
  const auto give = [](const std::string& path) {
    if (lchown(path.c_str(), nobody_id, nobody_id) == 0) return;
    throw std::system_error(errno, std::generic_category(), "cannot change the owner of " + path);
  };
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    give(entry.path());
  }
  // Last, so that the next start finishes what was interrupted.
  give(std::filesystem::canonical(folder));
}

void make_folder_for(Identity identity, const std::string& folder) {
  if (mkdir(folder.c_str(), S_IRWXU) != 0 ||
      (identity == Identity::nobody && chown(folder.c_str(), nobody_id, nobody_id) != 0)) {
    throw std::system_error(errno, std::generic_category(), "cannot create " + folder);
  }
}

Child::Child(const std::vector<std::string>& arguments, Identity identity, int output, int kept) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const auto& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);

  const pid_t parent = getpid();
  id_ = fork_or_throw();
  if (id_ == 0) become(pointers.data(), identity, output, kept, parent);
}

Child::~Child() {
  if (running()) kill(id_, SIGINT);
  reap(0);
}

bool Child::running() {
  reap(WNOHANG);
  return !status_;
}

bool Child::succeeds() {
  reap(0);
  return status_ == 0;
}

void Child::reap(int options) {
  while (!status_) {
    int status = -1;
    const pid_t ended = waitpid(id_, &status, options);
    if (ended == 0) return;
    if (ended == id_ || errno != EINTR) status_ = status;
  }
}

}  // namespace sixfold::server
