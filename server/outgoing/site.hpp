#pragma once

#include <string>
#include <string_view>

#include "engine-core/base/error.hpp"

namespace sixfold::server::outgoing {

/// Where an HTTP API lives.
struct Site {
  std::string root;  ///< Such as "https://example.org:8443", with no slash at the end.
  bool secure = false;
  bool loopback = false;

  /// Whether what is sent there stays unread on the way.
  [[nodiscard]] bool confidential() const { return secure || loopback; }
};

/// Reads an http or https URL, which may have a path but no user, query or fragment.
Result<Site> parse_site(const std::string& url);

struct Endpoint {
  std::string host;  ///< A name or an IP address, without brackets.
  int port = 0;

  [[nodiscard]] std::string text() const;
};

/// Reads HOST:PORT or [IPv6]:PORT.
Result<Endpoint> parse_endpoint(std::string_view text);

/// True for "localhost" and for loopback addresses. No name is looked up.
bool is_loopback(const std::string& host);

/// The text as one part of a path, or one value of a query or form.
std::string escape(std::string_view text);

}  // namespace sixfold::server::outgoing
