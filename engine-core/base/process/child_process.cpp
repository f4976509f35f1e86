#include "engine-core/base/process/child_process.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/process/v2/environment.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>

namespace sixfold {
namespace {

namespace process = boost::process::v2;

/// An initializer, in the sense of Boost.Process.
struct PrepareChild {
  boost::system::error_code on_exec_setup(auto&... /*launch*/) const {
    for (int number = 1; number < NSIG; ++number) signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    if ((options.kept < 0 || fcntl(options.kept, F_SETFD, 0) == 0) && options.prepare()) return {};
    return {errno, boost::system::system_category()};
  }

  const ChildProcess::Options& options;
};

}  // namespace

struct ChildProcess::State {
  int stop_signal = 0;
  boost::asio::io_context context;  ///< Boost.Process asks for one. It never runs.
  process::basic_process<boost::asio::io_context::executor_type> child{context};
};

Result<ChildProcess> ChildProcess::start(const Options& options) {
  std::vector<const char*> environment;
  environment.reserve(options.variables.size());
  for (const std::string& variable : options.variables) environment.push_back(variable.c_str());
  for (char** each = environ; *each != nullptr; ++each) {
    if (options.inherits(*each)) environment.push_back(*each);
  }
  environment.push_back(nullptr);

  process::posix::default_launcher launcher;
  launcher.env = environment.data();
  if (options.kept >= 0) launcher.fd_whitelist.push_back(options.kept);
  const auto path = options.program.contains('/')
                        ? process::filesystem::path(options.program)
                        : process::environment::find_executable(options.program);
  auto state = std::make_unique<State>(options.stop_signal);
  boost::system::error_code error;
  state->child = launcher(state->context, error, path, options.arguments,
                          process::process_stdio{options.input, options.output, options.error},
                          PrepareChild{options});
  if (!error) return ChildProcess(std::move(state));
  return refuse(ErrorCode::engine_failed,
                "cannot start " + options.program + ": " + error.message());
}

ChildProcess::ChildProcess(std::unique_ptr<State> state) : state_(std::move(state)) {}
ChildProcess::ChildProcess(ChildProcess&&) noexcept = default;

ChildProcess::~ChildProcess() {
  if (!state_) return;
  if (running()) kill(id(), state_->stop_signal);
  succeeds();
  // Or its destructor would wait once more for that id, which may be another child's by now.
  state_->child.detach();
}

pid_t ChildProcess::id() const { return state_->child.id(); }

bool ChildProcess::running() {
  boost::system::error_code ignored;
  return state_->child.running(ignored);
}

bool ChildProcess::succeeds() {
  boost::system::error_code error;
  return state_->child.wait(error) == 0 && !error;
}

}  // namespace sixfold
