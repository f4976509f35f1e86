#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/app/config.hpp"

// The commands of `sixfold-server admin`. docs/operators/operating.md describes each.
namespace sixfold::server::admin {

struct Job;

struct Verb {
  std::string_view name;
  std::string_view argument;  ///< Its name in the help. One in brackets may be left out.
  std::string_view options;   ///< The names of those that it takes, with spaces between.
  std::string_view help;
  std::string (*run)(Job& job);
};

std::span<const Verb> verbs();

/// One command, as it was typed.
struct Request {
  const Verb* verb = nullptr;
  std::string argument;
  std::string role;
  std::string reason;
  std::optional<std::string> duration;
  bool json = false;
  bool all = false;
  bool clear = false;
  bool replace = false;
  bool dry_run = false;
};

/// Carries it out, and returns what to print. Throws a SetupError if it is refused.
std::string run(const Config& config, const Request& request);

}  // namespace sixfold::server::admin
