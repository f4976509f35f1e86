#include "server/http/responses.hpp"

#include <algorithm>
#include <array>

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>

namespace sixfold::server {
namespace {

struct Kind {
  std::string_view name;
  int status;
};

/// In the order of ApiCode.
constexpr auto kinds = std::to_array<Kind>({
    {"malformed-request", 400}, {"invalid-name", 400},
    {"weak-password", 400},     {"refused", 400},
    {"unauthenticated", 401},   {"wrong-credentials", 403},
    {"cross-origin", 403},      {"missing-scope", 403},
    {"not-registered", 403},    {"not-host", 403},
    {"wrong-account", 403},     {"banned", 403},
    {"not-found", 404},         {"method-not-allowed", 405},
    {"name-taken", 409},        {"already-registered", 409},
    {"still-playing", 409},     {"limit-reached", 409},
    {"upgrade-required", 426},  {"rate-limited", 429},
    {"unavailable", 503},
});
static_assert(kinds.size() == std::to_underlying(ApiCode::unavailable) + 1);

ApiCode api_code(const Error& error) {
  switch (error.code) {
    case ErrorCode::malformed_message:
      return ApiCode::malformed_request;
    case ErrorCode::no_such_table:
    case ErrorCode::no_such_account:
    case ErrorCode::no_such_group:
      return ApiCode::not_found;
    default:
      const auto kind = std::ranges::find(kinds, error.code_name(), &Kind::name);
      return kind == kinds.end() ? ApiCode::refused : static_cast<ApiCode>(kind - kinds.begin());
  }
}

}  // namespace

ApiError::ApiError(const Error& error) : ApiError(api_code(error), error.message) {
  if (error.code == ErrorCode::unavailable) *this = unavailable();
  if (error.retry_after > 0)
    headers_ = {{"Retry-After", std::to_string((error.retry_after + 999) / 1000)}};
}

ApiError ApiError::unavailable() {
  return {ApiCode::unavailable,
          "the server is too busy, or its database is away: try again shortly",
          {{"Retry-After", "1"}}};
}

ApiError ApiError::no_such(std::string_view thing) {
  return {ApiCode::not_found, "there is no such " + std::string(thing)};
}

net::Response ApiError::response(Wording wording) const {
  const Kind& kind = kinds.at(std::to_underlying(code_));
  boost::json::object body{{"code", kind.name}, {"message", what()}};
  if (wording == Wording::lichess) body["error"] = what();
  net::Response response = json_response(boost::json::serialize(body), kind.status);
  response.headers.append_range(headers_);
  if (code_ == ApiCode::unauthenticated)
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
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

net::Response json_response(const std::string& field, const std::string& json) {
  return json_response("{\"" + field + "\":" + json + "}");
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
