#include "server/push/services.hpp"

#include <algorithm>

#include "engine-core/base/text.hpp"

namespace sixfold::server::push {
namespace {

constexpr std::string_view https = "https://";
constexpr std::size_t max_endpoint_bytes = 2000;

bool is_host(std::string_view text) {
  const auto colon = text.find(':');
  const std::string_view host = text.substr(0, colon);
  const bool port_fits = colon == std::string_view::npos || parse_int(text.substr(colon + 1)) > 0;
  return port_fits && !host.empty() && host.front() != '.' &&
         host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") == std::string_view::npos;
}

}  // namespace

std::vector<std::string> known_services() {
  return {"fcm.googleapis.com", "jmt17.google.com", "*.push.services.mozilla.com",
          "*.push.apple.com", "*.notify.windows.com"};
}

bool is_service(std::string_view text) {
  return is_host(text.substr(text.starts_with("*.") ? 2 : 0));
}

std::optional<std::string> service_of(std::string_view endpoint,
                                      std::span<const std::string> services) {
  const auto is_plain = [](char c) { return c > ' ' && c <= '~' && c != '\\' && c != '#'; };
  const auto path = endpoint.find('/', https.size());
  if (!endpoint.starts_with(https) || path == std::string_view::npos ||
      endpoint.size() > max_endpoint_bytes || !std::ranges::all_of(endpoint, is_plain)) {
    return std::nullopt;
  }
  const std::string_view host = endpoint.substr(https.size(), path - https.size());
  const auto covers = [&](std::string_view service) {
    return service.starts_with("*.") ? host.ends_with(service.substr(1)) : host == service;
  };
  if (!is_host(host) || std::ranges::none_of(services, covers)) return std::nullopt;
  return std::string(endpoint.substr(0, path));
}

}  // namespace sixfold::server::push
