#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>

#include <unistd.h>

#include "engine-core/base/text.hpp"
#include "server/app/config.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

using enum Setting::Kind;

constexpr std::string_view prefix = "SIXFOLD_";

std::string variable_for(std::string_view key) {
  std::string name(prefix);
  for (const unsigned char letter : key) {
    name += letter == '.' ? '_' : static_cast<char>(std::toupper(letter));
  }
  return name;
}

/// Other SIXFOLD_ names belong to the build and the tests, so not all can be refused. To pass over
/// one like SIXFOLD_DATABASE_URL would put the site into a new, private database.
void refuse_misspelt(std::string_view given) {
  const std::string name = variable_for(given.substr(prefix.size()));
  const auto is_it = [&](const Setting& each) { return name == variable_for(each.key); };
  const auto shares_section = [&](const Setting& each) {
    const std::size_t dot = each.key.find('.');
    return dot != std::string_view::npos &&
           name.starts_with(variable_for(each.key.substr(0, dot + 1)));
  };
  const bool ours =
      name.starts_with(variable_for("data")) || std::ranges::any_of(settings(), shares_section);
  if (ours && std::ranges::none_of(settings(), is_it)) {
    throw SetupError("the environment has " + quote(given) + ", and there is no such setting");
  }
}

}  // namespace

std::string variable(const std::string& name) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the environment changes only before threads start.
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

void read_environment(Config& config) {
  // By the name in capitals, since a variable counts in any letter case.
  std::map<std::string, std::string> spellings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(split(*entry, '=')[0]);
    if (!keyword(name).starts_with(keyword(prefix))) continue;
    refuse_misspelt(name);
    const std::string usual = variable_for(name.substr(prefix.size()));
    if (name == usual || !spellings.contains(usual)) spellings[usual] = name;
  }

  for (const Setting& setting : settings()) {
    const std::string& name = spellings[variable_for(setting.key)];
    const std::string value(trim(variable(name)));
    if (value.empty()) continue;
    if (setting.clear != nullptr) setting.clear(config);
    const bool is_list = setting.kind == texts || setting.kind == paths || setting.kind == engines;
    for (const auto item : is_list ? split(value, ',') : std::vector<std::string_view>{value}) {
      apply(setting, std::string(trim(item)), name, config);
    }
  }
  // Outside engines inherit the environment, and have no business with the database's password.
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has started.
  unsetenv(spellings[variable_for("database")].c_str());
}

}  // namespace sixfold::server
