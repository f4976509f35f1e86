#pragma once

#include "server/app/admin/verbs.hpp"
#include "server/db/connection.hpp"
#include "server/runtime/setup_error.hpp"
#include "server/staff/actor.hpp"

namespace sixfold::server::admin {

/// One command, with its database.
struct Job {
  const Config& config;
  const Request& request;
  std::string address;
  db::Connection connection{address};

  /// Calls one of the staff's functions as the command line. A refusal becomes a SetupError.
  auto call(auto function, const auto&... arguments) {
    auto result = function(connection, staff::Actor(), arguments...);
    if (!result) throw SetupError(result.error().message);
    return *std::move(result);
  }
};

/// The commands about people and tables, which staff also have in the browser.
std::span<const Verb> staff_verbs();

}  // namespace sixfold::server::admin
