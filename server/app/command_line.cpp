#include "server/app/command_line.hpp"

#include <CLI/CLI.hpp>

#include "server/app/ai_setup.hpp"
#include "server/app/build_info.hpp"
#include "server/app/config_file.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

CLI::Option* add_setting(CLI::App& app, const Setting& setting) {
  using enum Setting::Kind;
  const std::string name = "--" + std::string(setting.flag);
  const std::string help(setting.help);
  if (setting.kind == flag) return app.add_flag(name, help)->disable_flag_override();
  const bool is_path = setting.kind == path || setting.kind == paths || setting.kind == book;
  const char* type = setting.kind == number ? "N" : is_path ? "PATH" : "TEXT";
  return app.add_option(name, help)->type_name(type)->take_all();
}

}  // namespace

Invocation read_command_line(int argc, const char* const* argv) {
  CLI::App app("Serves chess and cube chess to browsers.", "sixfold-server");
  const auto* version = app.add_flag("--version", "Print the version and exit");
  const auto* file =
      app.add_option("--config", "TOML file of settings; flags override it")->type_name("PATH");
  const auto* check_only =
      app.add_flag("--check-config", "Check the settings, try each outside engine, and exit");
  std::vector<std::pair<const Setting*, const CLI::Option*>> options;
  for (const Setting& setting : settings())
    options.emplace_back(&setting, add_setting(app, setting));

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return {.output = app.help()};
  } catch (const CLI::ParseError& error) {
    throw SetupError(std::string(error.what()) + " (--help lists the options)");
  }
  if (*version) return {.output = "sixfold-server " + std::string(build_info().version) + "\n"};

  Config config = default_config();
  if (*file) read_config_file(file->results().back(), config);
  for (const auto& [setting, option] : options) {
    for (const auto& value : option->results()) apply(*setting, value, option->get_name(), config);
  }
  check(config);
  if (*check_only) try_ai_settings(config);
  return {std::move(config), *check_only ? "The settings are valid.\n" : ""};
}

}  // namespace sixfold::server
