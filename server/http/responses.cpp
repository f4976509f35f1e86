#include "server/http/responses.hpp"

#include <algorithm>
#include <array>

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>

namespace sixfold::server {
namespace {

struct Wire {
  ErrorCode error;
  int status;
  std::string_view code;
};

/// Any other error is 400, "refused".
constexpr auto wire_errors = std::to_array<Wire>({
    {ErrorCode::malformed_message, 400, "malformed-request"},
    {ErrorCode::invalid_name, 400, "invalid-name"},
    {ErrorCode::weak_password, 400, "weak-password"},
    {ErrorCode::unauthenticated, 401, "unauthenticated"},
    {ErrorCode::wrong_credentials, 403, "wrong-credentials"},
    {ErrorCode::missing_scope, 403, "missing-scope"},
    {ErrorCode::not_registered, 403, "not-registered"},
    {ErrorCode::not_host, 403, "not-host"},
    {ErrorCode::wrong_account, 403, "wrong-account"},
    {ErrorCode::banned, 403, "banned"},
    {ErrorCode::forbidden, 403, "forbidden"},
    {ErrorCode::members_only, 403, "members-only"},
    {ErrorCode::not_found, 404, "not-found"},
    {ErrorCode::no_such_table, 404, "not-found"},
    {ErrorCode::no_such_account, 404, "not-found"},
    {ErrorCode::no_such_group, 404, "not-found"},
    {ErrorCode::name_taken, 409, "name-taken"},
    {ErrorCode::already_registered, 409, "already-registered"},
    {ErrorCode::still_playing, 409, "still-playing"},
    {ErrorCode::limit_reached, 409, "limit-reached"},
    {ErrorCode::rate_limited, 429, "rate-limited"},
    {ErrorCode::unavailable, 503, "unavailable"},
});

}  // namespace

bool is_lichess_path(std::string_view path) {
  return path.starts_with("/game/export/") ||
         (path.starts_with("/api/") && !path.starts_with("/api/v1/"));
}

std::string site_of(const net::Request& request) {
  std::string host(request.header("host"));
  std::erase_if(host, [](unsigned char c) { return c <= ' ' || c > '~'; });
  return (request.secure ? "https://" : "http://") + host;
}

net::Response refusal(const net::Request& request, int status, std::string_view code,
                      std::string_view message, const net::Headers& headers) {
  boost::json::object body{{"code", code}, {"message", message}};
  // Lichess's clients look for the message under this name.
  if (is_lichess_path(request.path)) body["error"] = message;
  net::Response response = reply_with(body, status);
  response.headers.append_range(headers);
  return response;
}

net::Response error_response(const net::Request& request, const Error& error) {
  const auto wire = std::ranges::find(wire_errors, error.code, &Wire::error);
  if (wire == wire_errors.end()) return refusal(request, 400, "refused", error.message);
  net::Headers headers;
  if (error.code == ErrorCode::unauthenticated) headers.emplace_back("WWW-Authenticate", "Bearer");
  if (error.code == ErrorCode::rate_limited || error.code == ErrorCode::unavailable) {
    const Millis seconds = std::max<Millis>(1, (error.retry_after + 999) / 1000);
    headers.emplace_back("Retry-After", std::to_string(seconds));
  }
  return refusal(request, wire->status, wire->code, error.message, headers);
}

net::Response method_not_allowed(const net::Request& request, const std::string& allowed) {
  return refusal(request, 405, "method-not-allowed", "this address takes " + allowed,
                 {{"Allow", allowed}});
}

net::Response response_of(std::string type, std::string body, int status) {
  return {status,
          {{"Content-Type", std::move(type)}, {"Cache-Control", "no-store"}},
          net::share(std::move(body))};
}

net::Response text_response(const std::string& line, int status) {
  return response_of("text/plain; charset=utf-8", line + "\n", status);
}

net::Response json_response(std::string json, int status) {
  return response_of("application/json", std::move(json), status);
}

net::Response reply_with(const boost::json::value& body, int status) {
  return json_response(boost::json::serialize(body), status);
}

net::Response no_content() { return {.status = 204}; }

net::Response as_download(net::Response response, const std::string& file_name) {
  response.headers.emplace_back("Content-Disposition", "attachment; filename=sixfold-" + file_name);
  return response;
}

void add_security_headers(net::Response& response) {
  const std::string policy = "Content-Security-Policy";
  if (!std::ranges::contains(response.headers, policy, &net::Headers::value_type::first)) {
    response.headers.emplace_back(policy,
                                  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "
                                  "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
                                  "form-action 'self'; frame-ancestors 'none'");
  }
  response.headers.emplace_back("X-Content-Type-Options", "nosniff");
  response.headers.emplace_back("Referrer-Policy", "same-origin");
}

}  // namespace sixfold::server
