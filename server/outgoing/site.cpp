#include "server/outgoing/site.hpp"

#include <memory>
#include <new>

#include <boost/asio/ip/address.hpp>
#include <curl/curl.h>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"

namespace sixfold::server::outgoing {
namespace {

using CurlText = std::unique_ptr<char, void (*)(void*)>;

std::string part(CURLU* url, CURLUPart which) {
  char* text = nullptr;
  curl_url_get(url, which, &text, 0);
  const CurlText owned(text, curl_free);
  return owned ? owned.get() : "";
}

std::string without_brackets(std::string_view host) {
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  return std::string(bracketed ? host.substr(1, host.size() - 2) : host);
}

}  // namespace

Result<Site> parse_site(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  const bool read = curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) == CURLUE_OK;
  const std::string scheme = part(parsed.get(), CURLUPART_SCHEME);
  // The text is not repeated, since it may hold a password.
  if (!read || (scheme != "http" && scheme != "https")) {
    return refuse(ErrorCode::invalid_setup, "the URL needs the form https://HOST[:PORT]");
  }
  if (url.find_first_of("@?#") != std::string::npos) {
    return refuse(ErrorCode::invalid_setup, "the URL may have no user, query or fragment");
  }
  std::string root = part(parsed.get(), CURLUPART_URL);
  root.erase(root.find_last_not_of('/') + 1);
  return Site{root, scheme == "https",
              is_loopback(without_brackets(part(parsed.get(), CURLUPART_HOST)))};
}

std::string Endpoint::text() const {
  return (host.contains(':') ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

Result<Endpoint> parse_endpoint(std::string_view text) {
  constexpr int max_port = 65'535;
  const auto colon = text.rfind(':');
  const auto host = text.substr(0, colon);
  const int port = colon == text.npos ? 0 : parse_int(text.substr(colon + 1)).value_or(0);
  if (host.empty() || (host.contains(':') && !host.starts_with('[')) || port < 1 ||
      port > max_port) {
    return refuse(ErrorCode::invalid_setup, quote(text) + " is not HOST:PORT");
  }
  return Endpoint{without_brackets(host), port};
}

bool is_loopback(const std::string& host) {
  boost::system::error_code is_name;
  const auto address = boost::asio::ip::make_address(host, is_name);
  return is_name ? lower_case(host) == "localhost" : address.is_loopback();
}

std::string escape(std::string_view text) {
  if (text.empty()) return {};
  const CurlText escaped(
      curl_easy_escape(nullptr, std::string(text).c_str(), static_cast<int>(text.size())),
      curl_free);
  if (!escaped) throw std::bad_alloc();
  return escaped.get();
}

}  // namespace sixfold::server::outgoing
