#pragma once

#include "engine-core/base/text.hpp"
#include "server/net/http.hpp"

namespace sixfold::server {

/// One of the site's cookies.
struct Cookie {
  // Browsers keep cookies by host, whatever the port, and let no plain page replace a secure
  // cookie. So TLS has a name of its own, or one visit to it could lock a browser out of the plain
  // port.
  std::string_view plain_name;
  std::string_view secure_name;

  /// 400 days is the longest that browsers allow, and every visit renews it.
  static constexpr int lifetime_seconds = 400 * 24 * 60 * 60;

  /// The value, or "".
  [[nodiscard]] std::string_view read(const net::Request& request) const {
    for (const std::string_view name : {secure_name, plain_name}) {
      for (const std::string_view pair : split(request.header("cookie"), ';')) {
        const auto parts = split(trim(pair), '=');
        if (parts.size() == 2 && parts[0] == name) return parts[1];
      }
    }
    return {};
  }

  /// An empty value removes the cookie.
  void write(net::Response& response, const std::string& value, bool secure) const {
    response.headers.emplace_back(
        "Set-Cookie",
        std::string(secure ? secure_name : plain_name) + "=" + value +
            "; Path=/; Max-Age=" + std::to_string(value.empty() ? 0 : lifetime_seconds) +
            "; HttpOnly; SameSite=Lax" + (secure ? "; Secure" : ""));
  }
};

/// Holds a login's token.
constexpr Cookie session_cookie{"sixfold-session", "__Host-sixfold-session"};

}  // namespace sixfold::server
