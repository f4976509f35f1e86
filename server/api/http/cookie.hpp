#pragma once

#include "server/net/http.hpp"
#include "sixfold/base/text.hpp"

// The cookie that holds a login's token.
namespace sixfold::server::cookie {

// Browsers keep cookies by host, whatever the port, and let no plain page replace a secure cookie.
// So TLS has a name of its own, or one visit to it could lock a browser out of the plain port.
constexpr std::string_view plain_name = "sixfold-session";
constexpr std::string_view secure_name = "__Host-sixfold-session";

/// 400 days is the longest that browsers allow, and every visit renews it.
constexpr int lifetime_seconds = 400 * 24 * 60 * 60;

/// The token, or "".
inline std::string_view read(const net::Request& request) {
  for (const std::string_view name : {secure_name, plain_name}) {
    for (const std::string_view pair : split(request.header("cookie"), ';')) {
      const auto parts = split(trim(pair), '=');
      if (parts.size() == 2 && parts[0] == name) return parts[1];
    }
  }
  return {};
}

/// An empty token removes the cookie.
inline void write(net::Response& response, const std::string& token, bool secure) {
  response.headers.emplace_back(
      "Set-Cookie",
      std::string(secure ? secure_name : plain_name) + "=" + token +
          "; Path=/; Max-Age=" + std::to_string(token.empty() ? 0 : lifetime_seconds) +
          "; HttpOnly; SameSite=Lax" + (secure ? "; Secure" : ""));
}

}  // namespace sixfold::server::cookie
