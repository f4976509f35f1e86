#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/error.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace sixfold::cli {

/// Declares a command's arguments. It keeps CLI11, which is slow to compile, in one file. A name
/// without dashes is a positional argument, which is required unless it is in [brackets].
class Command {
 public:
  using Action = std::function<Result<void>()>;
  using Reader = std::function<Result<void>(std::string_view)>;

  static constexpr std::int64_t no_most = std::numeric_limits<std::int64_t>::max();

  /// Parses the command line by what `declare` adds, runs the command and returns the exit status.
  static int run_program(int argc, char** argv, void (*declare)(Command& program));

  Command add_command(const std::string& name, const std::string& description);

  /// A home for the arguments' values, which lasts until the command has run.
  template <class Values>
  Values& make() {
    const auto values = std::make_shared<Values>();
    program_->values.push_back(values);
    return *values;
  }

  void flag(const std::string& name, bool& value, const std::string& help);
  void text(const std::string& name, std::string& value, const std::string& help);
  void text_or_empty(const std::string& name, std::string& value, const std::string& help);
  void texts(const std::string& name, std::vector<std::string>& values, const std::string& help);

  /// A value that `read` stores, or refuses. `form` stands for it in the help.
  void custom(const std::string& name, const std::string& form, Reader read,
              const std::string& help);

  template <class Number>
  void number(const std::string& name, Number& value, std::int64_t least, std::int64_t most,
              const std::string& help) {
    whole_number(name, least, most, help, [&value](std::int64_t read) { value = Number(read); });
  }

  /// Refuses the first option without the second.
  void needs(const std::string& option, const std::string& other);

  /// Text that closes the help.
  void footer(const std::string& text);

  /// The action prints its result on standard output, or returns why it refuses.
  void on_run(Action action);

 private:
  struct Program {
    std::vector<std::shared_ptr<void>> values;
    Action chosen;
  };

  Command(CLI::App* app, Program* program) : app_(app), program_(program) {}

  void whole_number(const std::string& name, std::int64_t least, std::int64_t most,
                    const std::string& help, std::function<void(std::int64_t)> store);

  CLI::App* app_;
  Program* program_;
};

/// Writes a line on standard error, after the program's name.
void tell(const std::string& message);

}  // namespace sixfold::cli
