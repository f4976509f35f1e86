#include "engine-core/cli/command.hpp"

#include <charconv>
#include <exception>
#include <iostream>
#include <new>

#include <CLI/CLI.hpp>

#include "engine-core/base/text.hpp"

namespace sixfold::cli {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_refused = 2;

/// An empty value, as from a shell variable that is not set, would pass for an option left out.
std::string refuse_empty(const std::string& given) {
  return trim(given).empty() ? "the value is empty" : "";
}

std::string without_brackets(const std::string& name) {
  return name.starts_with('[') ? name.substr(1, name.size() - 2) : name;
}

CLI::Option* complete(CLI::Option* option, const std::string& name) {
  return option->required(!name.starts_with('-') && !name.starts_with('['))->check(refuse_empty);
}

}  // namespace

int Command::run_program(int argc, char** argv, void (*declare)(Command& program)) try {
  CLI::App app("Chess, cube chess and Rubik cubes from the command line.", "sixfold");
  app.ignore_case()->option_defaults()->ignore_case();
  app.set_version_flag("--version", "sixfold " SIXFOLD_VERSION);
  app.require_subcommand(0, 1);
  Program program;
  Command top(&app, &program);
  declare(top);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    // Some of CLI11's messages start with the program's name already.
    constexpr std::string_view name = "sixfold: ";
    std::string message = error.what();
    if (message.starts_with(name)) message.erase(0, name.size());
    tell(message + " (see --help)");
    return exit_refused;
  }
  if (!program.chosen) {
    std::cerr << app.help();
    tell("a command is required");
    return exit_refused;
  }
  const Result<void> result = program.chosen();
  if (!(std::cout << std::flush)) {
    tell("cannot write to standard output");
    return exit_failed;
  }
  if (!result) tell(result.error().message);
  return result ? 0 : exit_refused;
} catch (const std::bad_alloc&) {
  tell("there is not enough memory for this command");
  return exit_failed;
} catch (const std::exception& error) {
  tell(error.what());
  return exit_failed;
}

Command Command::add_command(const std::string& name, const std::string& description) {
  // A command within a command also takes the outer one's options.
  const bool inner = app_->get_parent() != nullptr;
  if (inner) app_->require_subcommand(0, 1);
  return {app_->add_subcommand(name, description)->fallthrough(inner), program_};
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void Command::text(const std::string& name, std::string& value, const std::string& help) {
  complete(app_->add_option(without_brackets(name), value, help), name);
}

void Command::text_or_empty(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->required();
}

void Command::texts(const std::string& name, std::vector<std::string>& values,
                    const std::string& help) {
  complete(app_->add_option(without_brackets(name), values, help), name);
}

void Command::custom(const std::string& name, const std::string& form, Reader read,
                     const std::string& help) {
  const auto store = [name, read = std::move(read)](const std::string& given) {
    if (const auto stored = read(trim(given)); !stored) {
      throw CLI::ValidationError(name, stored.error().message);
    }
  };
  complete(app_->add_option_function<std::string>(without_brackets(name), store, help), name)
      ->type_name(form);
}

// Decimal numbers only. Left alone, CLI11 reads 010 as eight.
void Command::whole_number(const std::string& name, std::int64_t least, std::int64_t most,
                           const std::string& help, std::function<void(std::int64_t)> store) {
  const std::string range = std::to_string(least) + " to " + std::to_string(most);
  const auto read = [=, store = std::move(store)](std::string_view text) -> Result<void> {
    const char* end = std::to_address(text.end());
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    if (error != std::errc{} || stop != end || value < least || value > most) {
      return refuse(ErrorCode::invalid_setup,
                    "needs a whole number from " + range + ", not " + quote(text));
    }
    store(value);
    return {};
  };
  custom(name, most < std::numeric_limits<int>::max() ? "INT:" + range : "INT", read, help);
}

void Command::needs(const std::string& option, const std::string& other) {
  app_->get_option(option)->needs(app_->get_option(other));
}

void Command::footer(const std::string& text) { app_->footer(text); }

void Command::on_run(Action action) {
  // CLI11 calls an inner command before the outer one.
  app_->callback([program = program_, action = std::move(action)] {
    if (!program->chosen) program->chosen = action;
  });
}

void tell(const std::string& message) { std::cerr << "sixfold: " + message + "\n"; }

}  // namespace sixfold::cli
