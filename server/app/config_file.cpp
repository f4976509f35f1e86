#include <algorithm>
#include <set>

#include "server/app/config.hpp"

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "engine-core/base/text.hpp"
#include "server/app/ai_setup.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

using enum Setting::Kind;

class ConfigFile {
 public:
  ConfigFile(const std::string& file, Config& config) : file_(file), config_(config) {}

  void read(const toml::table& table, const std::string& section) {
    for (const auto& [name, node] : table) {
      const std::string key = section + keyword(name.str());
      const auto setting = std::ranges::find(settings(), key, &Setting::key);
      if (setting != settings().end()) {
        if (!seen_.insert(key).second) {
          throw SetupError(line_of(node.source()) + ": " + key + " is set twice");
        }
        read(*setting, node);
      } else if (node.is_table() && is_section(key)) {
        read(*node.as_table(), key + ".");
      } else {
        refuse_key(section, name.str(), node);
      }
    }
  }

  [[nodiscard]] std::string line_of(const toml::source_region& source) const {
    return file_ + ", line " + std::to_string(source.begin.line);
  }

 private:
  static bool is_section(const std::string& key) {
    return std::ranges::any_of(settings(),
                               [&](auto& each) { return each.key.starts_with(key + "."); });
  }

  [[noreturn]] void refuse_key(const std::string& section, std::string_view name,
                               const toml::node& node) const {
    // A line that is added at the end of a file falls into its last section.
    const bool misplaced = std::ranges::contains(settings(), keyword(name), &Setting::key);
    throw SetupError(line_of(node.source()) + ": there is no setting " +
                     quote(section + std::string(name)) +
                     (misplaced ? ". Move the line above the first [section]" : ""));
  }

  void read(const Setting& setting, const toml::node& node) {
    if (setting.kind == engines) return read_engines(node);
    if (setting.clear != nullptr) setting.clear(config_);
    store(setting, node);
  }

  void store(const Setting& setting, const toml::node& node) {
    if ((setting.kind == texts || setting.kind == paths) && node.is_array()) {
      for (const toml::node& item : *node.as_array()) store(setting, item);
      return;
    }
    const std::string where = line_of(node.source()) + ": " + std::string(setting.key);
    apply(setting, text_of(setting.kind, node, where), where, config_);
  }

  void read_engines(const toml::node& node) {
    const toml::array* list = node.as_array();
    if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
      throw SetupError(line_of(node.source()) + ": each engine needs a section headed [[engines]]");
    }
    for (const toml::node& section : *list) {
      OutsideEngine engine;
      for (const auto& [key, value] : *section.as_table()) read(engine, keyword(key.str()), value);
      try {
        add_engine(std::move(engine), config_);
      } catch (const SetupError& error) {
        throw SetupError(line_of(section.source()) + ": engines: " + error.what());
      }
    }
  }

  void read(OutsideEngine& engine, std::string_view key, const toml::node& node) const {
    const std::string where = line_of(node.source()) + ": engines." + std::string(key);
    if (key == "name") {
      engine.name = text_of(text, node, where);
    } else if (key == "program") {
      // As in a shell, a bare name is looked for on PATH.
      engine.launch.program =
          text_of(text_of(text, node, where).contains('/') ? path : text, node, where);
    } else if (key == "arguments") {
      if (!node.is_array()) throw SetupError(where + R"( must be a list, such as ["--uci"])");
      for (const toml::node& item : *node.as_array()) {
        engine.launch.arguments.push_back(text_of(text, item, where));
      }
    } else if (key == "options") {
      read_options(engine.launch, node, where);
    } else if (key == "processes") {
      const std::string count = text_of(number, node, where);
      try {
        engine.processes = whole_number(count, 1, OutsideEngine::max_processes);
      } catch (const SetupError& error) {
        throw SetupError(where + ": " + error.what());
      }
    } else if (key == "chess960") {
      engine.chess960 = text_of(flag, node, where) == "true";
    } else {
      refuse_key("engines.", key, node);
    }
  }

  void read_options(uci::Launch& launch, const toml::node& node, const std::string& where) const {
    if (!node.is_table()) throw SetupError(where + " must be a table, such as { Hash = 64 }");
    for (const auto& [option, value] : *node.as_table()) {
      const Setting::Kind kind = value.is_integer() ? number : value.is_boolean() ? flag : text;
      launch.options.emplace_back(option.str(),
                                  text_of(kind, value, where + "." + quote(option.str())));
    }
  }

  [[nodiscard]] std::string text_of(Setting::Kind kind, const toml::node& node,
                                    const std::string& where) const {
    if (kind == number) {
      if (!node.is_integer()) throw SetupError(where + " must be a whole number, without quotes");
      return std::to_string(node.as_integer()->get());
    }
    if (kind == flag) {
      if (!node.is_boolean()) throw SetupError(where + " must be true or false, without quotes");
      return node.as_boolean()->get() ? "true" : "false";
    }
    if (!node.is_string()) throw SetupError(where + " must be text in quotes");
    const std::string& value = node.as_string()->get();
    if (kind == text || kind == texts || value.empty() || value.starts_with('/')) return value;
    if (kind == book && names_no_book_file(value)) return value;
    if (const char* home = secure_getenv("HOME"); home != nullptr && value.starts_with("~/")) {
      return home + value.substr(1);
    }
    return file_.substr(0, file_.rfind('/') + 1) + value;
  }

  const std::string& file_;
  Config& config_;
  std::set<std::string> seen_;  ///< TOML itself takes "port" and "Port" for two keys.
};

}  // namespace

void read_config_file(const std::string& path, Config& config) {
  const std::string content = read_file(path);
  if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
    throw SetupError(path + " is saved as UTF-16. TOML must be saved as UTF-8");
  }
  ConfigFile file(path, config);
  try {
    file.read(toml::parse(content), "");
  } catch (const toml::parse_error& error) {
    throw SetupError(file.line_of(error.source()) + ": " + std::string(error.description()));
  }
}

}  // namespace sixfold::server
