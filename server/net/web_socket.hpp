#pragma once

#include <boost/asio/awaitable.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/net/reader.hpp"

namespace sixfold::server::net {

using RawRequest = boost::beast::http::request<boost::beast::http::string_body>;

/// Answers a request for a WebSocket, which then lives until it ends. `hold` is kept until then.
asio::awaitable<void> accept_socket(Stream stream, RawRequest upgrade,
                                    std::shared_ptr<Reader> reader, std::shared_ptr<void> hold);

/// The client's side: asks for the WebSocket at `path`, which then lives until it ends. If it never
/// opens, the reader hears nothing, and the result says why. `headers` must include Host.
asio::awaitable<std::string> request_socket(Stream stream, std::string path, Headers headers,
                                            std::shared_ptr<Reader> reader);

}  // namespace sixfold::server::net
