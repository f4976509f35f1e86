#pragma once

#include <string>
#include <string_view>

#include <boost/json/fwd.hpp>

#include "engine-core/base/error.hpp"
#include "server/net/http.hpp"

namespace sixfold::server {

/// Whether the path is one of those that Lichess has.
bool is_lichess_path(std::string_view path);

/// Such as "https://example.org", as the caller reached it.
std::string site_of(const net::Request& request);

/// A refusal in the API's form. `code` is an ApiErrorCode of openapi.json.
net::Response refusal(const net::Request& request, int status, std::string_view code,
                      std::string_view message, const net::Headers& headers = {});

/// The refusal with the error's status and code.
net::Response error_response(const net::Request& request, const Error& error);

/// `allowed` is such as "GET, POST".
net::Response method_not_allowed(const net::Request& request, const std::string& allowed);

net::Response response_of(std::string type, std::string body, int status = 200);
net::Response text_response(const std::string& line, int status = 200);
net::Response json_response(std::string json, int status = 200);

/// The value, serialised.
net::Response reply_with(const boost::json::value& body, int status = 200);

net::Response no_content();

/// Makes a browser save it. The name must be the server's own text, never a user's.
net::Response as_download(net::Response response, const std::string& file_name);

void add_security_headers(net::Response& response);

}  // namespace sixfold::server
