#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The only hosts that the server ever calls. A service is HOST, *.DOMAIN or either with :PORT.
namespace sixfold::server::push {

/// Those of Chrome and its kin, Firefox, Safari and Edge.
std::vector<std::string> known_services();

bool is_service(std::string_view text);

/// The origin of a subscription's address, if that is HTTPS at one of the services. It is held to
/// so plain a form that no two parsers could find different hosts in it.
std::optional<std::string> service_of(std::string_view endpoint,
                                      std::span<const std::string> services);

}  // namespace sixfold::server::push
