#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "engine-core/base/error.hpp"
#include "server/net/http.hpp"
#include "server/runtime/clock.hpp"

namespace sixfold::server {

/// ApiErrorCode of openapi.json.
enum class ApiCode {
  malformed_request,
  invalid_name,
  weak_password,
  refused,
  unauthenticated,
  wrong_credentials,
  cross_origin,
  missing_scope,
  not_registered,
  not_host,
  wrong_account,
  banned,
  not_found,
  method_not_allowed,
  name_taken,
  already_registered,
  still_playing,
  limit_reached,
  upgrade_required,
  rate_limited,
  unavailable,
};

/// Lichess's clients look for a refusal's message in a field of another name.
enum class Wording { own, lichess };

/// Ends a request, from however deep in its handler. The message names the cause to a person.
class ApiError : public std::runtime_error {
 public:
  ApiError(ApiCode code, const std::string& message, net::Headers headers = {})
      : std::runtime_error(message), code_(code), headers_(std::move(headers)) {}

  explicit ApiError(const Error& error);
  static ApiError unavailable();

  /// "There is no such `thing`".
  static ApiError no_such(std::string_view thing);

  [[nodiscard]] ApiCode code() const { return code_; }
  [[nodiscard]] net::Response response(Wording wording = Wording::own) const;

 private:
  ApiCode code_;
  net::Headers headers_;
};

net::Response response_of(std::string type, std::string body, int status = 200);
net::Response text_response(const std::string& line, int status = 200);
net::Response json_response(std::string json, int status = 200);

/// An object whose one field holds this JSON.
net::Response json_response(const std::string& field, const std::string& json);

net::Response no_content();

/// Makes a browser save it. The name must be the server's own text, never a user's.
net::Response as_download(net::Response response, const std::string& file_name);

void add_security_headers(net::Response& response);

}  // namespace sixfold::server
