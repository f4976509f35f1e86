#include "server/app/command_line.hpp"

#include <algorithm>
#include <format>

#include <CLI/CLI.hpp>

#include "engine-core/base/text.hpp"
#include "server/app/build_info.hpp"
#include "server/db/address.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

CLI::Option* add_setting(CLI::App& app, const Setting& setting) {
  using enum Setting::Kind;
  const std::string name = "--" + std::string(setting.flag);
  const std::string help(setting.help);
  if (setting.kind == flag) return app.add_flag(name, help);
  const bool is_path = setting.kind == path || setting.kind == paths || setting.kind == book;
  const char* type = setting.kind == number ? "N" : is_path ? "PATH" : "TEXT";
  return app.add_option(name, help)->type_name(type)->take_all();
}

void add_verb(CLI::App& parent, const admin::Verb& verb, admin::Request& request) {
  CLI::App& app = *parent.add_subcommand(std::string(verb.name), std::string(verb.help));
  app.callback([&] { request.verb = &verb; });
  if (const std::string name(verb.argument); !name.empty()) {
    const bool optional = name.starts_with('[');
    app.add_option(optional ? name.substr(1, name.size() - 2) : name, request.argument)
        ->required(!optional)
        ->type_name("");
  }
  for (const std::string_view option : words(verb.options)) {
    if (option == "json") app.add_flag("--json", request.json, "Print JSON");
    if (option == "all") app.add_flag("--all", request.all, "Closed ones too");
    if (option == "clear") app.add_flag("--clear", request.clear, "Take the announcement back");
    if (option == "reason") app.add_option("--reason", request.reason, "A note for operators");
    if (option == "for") {
      // Bound directly, an empty value would count as none, which means for good.
      app.add_option("--for", "How long: 30m, 12h, 7d")->type_name("TIME")->each([&](auto text) {
        request.duration = std::move(text);
      });
    }
    if (option == "role") {
      app.add_option("ROLE", request.role, "admin, moderator or member")->required()->type_name("");
    }
    if (option == "dry-run") app.add_flag("--dry-run", request.dry_run, "Only show the names");
    if (option == "replace") {
      app.add_flag("--replace", request.replace, "Discard all that the database holds");
    }
  }
}

/// A mistyped flag's value comes back in the error, and may be a database's address.
std::string without_addresses(std::string message, std::span<const char* const> arguments) {
  for (const std::string_view argument : arguments) {
    if (!argument.contains("://") && !argument.contains("password=")) continue;
    for (auto at = message.find(argument); at != std::string::npos; at = message.find(argument)) {
      message.replace(at, argument.size(), "(an address)");
    }
  }
  return message;
}

}  // namespace

void hide_password(std::span<char*> arguments, const std::string& database) {
  if (db::split_address(database).password.empty()) return;
  for (char* argument : arguments) {
    const std::size_t at = std::string_view(argument).find(database);
    if (at != std::string_view::npos) std::fill_n(argument + at, database.size(), 'x');
  }
}

Invocation read_command_line(int argc, const char* const* argv) {
  CLI::App app("Serves chess and cube chess to browsers.", "sixfold-server");
  app.ignore_case()->option_defaults()->ignore_case();
  app.footer("Each setting is also a key of the file, and a variable SIXFOLD_<KEY>.");
  const auto* version = app.add_flag("--version", "Print the version and exit");
  const auto* file =
      app.add_option("--config", "TOML file of settings [$SIXFOLD_CONFIG]")->type_name("PATH");
  auto* check_only = app.add_flag(
      "--check-config", "Check the settings, certificate, database and engines, and exit");
  std::vector<std::pair<const Setting*, const CLI::Option*>> options;
  for (const Setting& setting : settings())
    options.emplace_back(&setting, add_setting(app, setting));

  admin::Request request;
  CLI::App& commands = *app.add_subcommand("admin", "Operator commands; admin --help lists them");
  commands.fallthrough()->require_subcommand(0, 1);
  commands.footer("The server's --config, --data or --database says which database is meant.");
  for (const admin::Verb& verb : admin::verbs()) add_verb(commands, verb, request);

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    // A command takes every setting, but its help would drown in them.
    if (commands) {
      for (CLI::Option* option : app.get_options()) option->group("");
    }
    return {.output = app.help()};
  } catch (const CLI::ParseError& error) {
    throw SetupError(without_addresses(error.what(), {argv, argv + argc}) +
                     " (--help lists the options)");
  }
  if (const BuildInfo build = build_info(); *version) {
    return {.output = std::format("sixfold-server {} ({})\n", build.version, build.commit)};
  }
  if (commands && request.verb == nullptr) {
    throw SetupError("admin needs a command (admin --help lists them)");
  }
  if (commands && *check_only) throw SetupError("--check-config does not go with admin");

  Config config = default_config();
  const std::string path = *file ? file->results().back() : variable("SIXFOLD_CONFIG");
  if (*file || !path.empty()) read_config_file(path, config);
  read_environment(config);
  for (const auto& [setting, option] : options) {
    if (*option && setting->clear != nullptr) setting->clear(config);
    for (const auto& value : option->results()) apply(*setting, value, option->get_name(), config);
  }
  return {.config = std::move(config),
          .check_only = static_cast<bool>(*check_only),
          .admin = commands ? std::optional(request) : std::nullopt};
}

}  // namespace sixfold::server
