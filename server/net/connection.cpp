#include "server/net/connection.hpp"

#include <algorithm>
#include <array>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "server/net/coroutine.hpp"
#include "server/net/feed.hpp"
#include "server/net/handoff.hpp"
#include "server/net/web_socket.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;

constexpr std::uint32_t max_header_bytes = 16 * 1024;
constexpr std::size_t max_body_bytes = 16 * 1024;
/// For a logo, and a list of people.
constexpr std::size_t max_admin_body_bytes = 256 * 1024;
constexpr int max_large_bodies = 32;  ///< For each thread.
constexpr Millis request_time = 30'000;
constexpr Millis response_time = 120'000;

std::string request_id(std::string_view offered) {
  constexpr std::size_t longest = 64;
  constexpr std::size_t own_length = 16;
  const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-'; };
  const bool usable =
      !offered.empty() && offered.size() <= longest && std::ranges::all_of(offered, plain);
  return usable ? std::string(offered) : random_text(own_length);
}

Request to_request(const RawRequest& raw, const Stream& stream, bool proxied) {
  const std::string_view target = raw.target();
  Request request{
      .method = raw.method() == http::verb::head ? "GET" : raw.method_string(),
      .path = std::string(target.substr(0, target.find('?'))),
      .query = std::string(target.contains('?') ? target.substr(target.find('?') + 1) : ""),
      .body = raw.body(),
      .secure = stream.tls() != nullptr,
      .round_trip = std::chrono::floor<std::chrono::milliseconds>(stream.round_trip()).count(),
      .from_loopback = stream.peer().is_loopback(),
      .wants_socket = websocket::is_upgrade(raw)};
  std::string_view forwarded;
  for (const auto& field : raw) {
    std::string name = lower_case(field.name_string());
    if (proxied && name == "x-forwarded-for") forwarded = field.value();
    request.headers.emplace_back(std::move(name), field.value());
  }
  request.id = request_id(proxied ? request.header("x-request-id") : "");
  request.address = Admission::client_address(stream.peer().to_string(), forwarded);
  if (!forwarded.empty()) {
    request.secure = request.header("x-forwarded-proto") == "https";
    // The kernel here knows only the way to the proxy. Nginx's $tcpinfo_rtt is in microseconds.
    request.round_trip =
        std::max(0, parse_int(request.header("x-forwarded-rtt")).value_or(0)) / 1000;
    request.from_loopback = false;
  }
  return request;
}

/// In the form of the API's own errors. Both texts are fixed, and need no escaping.
Response fixed_refusal(int status, const std::string& code, const std::string& message) {
  return {status,
          {{"Content-Type", "application/json"}},
          share(R"({"code":")" + code + R"(","message":")" + message + "\"}\n")};
}

Response too_many_connections(const Request& request) {
  const std::string seconds = "5";
  if (request.header("accept").starts_with("text/html")) {
    // No script of ours has loaded yet, so the browser itself must try again.
    return {429,
            {{"Content-Type", "text/plain; charset=utf-8"},
             {"Retry-After", seconds},
             {"Refresh", seconds}},
            share("Your address has too many connections to this server. This page tries again by "
                  "itself.\n")};
  }
  Response response = fixed_refusal(429, "limit-reached", "your address has too many connections");
  response.headers.emplace_back("Retry-After", seconds);
  return response;
}

/// The response to a request that could not be read; none if the peer merely left.
std::optional<Response> refusal_for(SystemError error) {
  if (error == http::error::header_limit)
    return fixed_refusal(431, "too-large", "the headers are too large");
  if (error == http::error::body_limit)
    return fixed_refusal(413, "too-large", "the body is too large");
  if (error == http::error::buffer_overflow)
    return fixed_refusal(429, "limit-reached", "too many large uploads at once: try again soon");
  if (error == http::error::end_of_stream || error == http::error::partial_message ||
      error.category() != make_error_code(http::error::bad_method).category()) {
    return std::nullopt;
  }
  return fixed_refusal(400, "malformed-request", "this is not an HTTP request");
}

asio::awaitable<SystemError> read_request(Stream& stream, beast::flat_buffer& buffer,
                                          http::request_parser<http::string_body>& parser) {
  parser.body_limit(max_admin_body_bytes);
  auto read = co_await http::async_read_header(stream, buffer, parser, with_error);
  if (std::get<0>(read) || parser.is_done()) co_return std::get<0>(read);
  // Nobody's role is known yet, so only a few may be this large at once.
  thread_local const auto large_bodies = std::make_shared<char>();
  std::shared_ptr<char> large;
  const auto size = parser.content_length();
  if (!parser.get().target().starts_with("/api/v1/admin/")) {
    if (size.value_or(0) > max_body_bytes) co_return http::error::body_limit;
    parser.body_limit(max_body_bytes);
  } else if (!size || *size > max_body_bytes) {
    if (large_bodies.use_count() > max_large_bodies) co_return http::error::buffer_overflow;
    large = large_bodies;
  }
  read = co_await http::async_read(stream, buffer, parser, with_error);
  co_return std::get<0>(read);
}

/// Returns whether the connection can take another request.
asio::awaitable<bool> respond(Stream& stream, Response response, bool keep_alive, bool head) {
  http::response<http::span_body<const char>> raw;
  raw.result(response.status);
  for (const auto& [name, value] : response.headers) raw.insert(name, value);
  if (response.body) {
    raw.content_length(response.body->size());
    if (!head) raw.body() = {response.body->data(), response.body->size()};
  }
  raw.keep_alive(keep_alive);
  stream.expire_after(response_time);
  const auto [error, size] = co_await http::async_write(stream, raw, with_error);
  co_return keep_alive && !error;
}

asio::awaitable<Answer> answer_to(const Request& request, const RequestHandler& handler) {
  co_return co_await handler(request);
}

}  // namespace

asio::awaitable<void> serve(IoThread& thread, TcpSocket socket, std::shared_ptr<SSL_CTX> tls,
                            std::shared_ptr<const Service> service) {
  using enum Admission::Ticket::Verdict;
  const auto& [loop, admission, handler] = *service;
  Stream stream(std::move(socket), tls.get(), Role::server);
  const auto counted = admission->count_connection();
  // A proxy's connections belong to many clients, and each request says to which.
  const std::string peer = stream.peer().to_string();
  const bool proxied = admission->is_proxy(peer);
  auto ticket =
      proxied ? Admission::Ticket{} : admission->admit(Admission::client_address(peer, ""));
  if (ticket.verdict == flood) co_return;

  stream.expire_after(handshake_time);
  if (!co_await stream.handshake()) co_return;

  beast::flat_buffer buffer;
  for (bool more = true; more;) {
    http::request_parser<http::string_body> parser;
    parser.header_limit(max_header_bytes);
    stream.expire_after(request_time);
    if (const SystemError error = co_await read_request(stream, buffer, parser)) {
      if (auto refusal = refusal_for(error)) co_await respond(stream, *refusal, false, false);
      break;
    }

    const RawRequest& raw = parser.get();
    const Request request = to_request(raw, stream, proxied);
    if (proxied) ticket = admission->admit(request.address);
    if (ticket.verdict != admitted) {
      co_await respond(stream, too_many_connections(request), false, false);
      break;
    }
    const bool head = raw.method() == http::verb::head;
    Answer answer =
        co_await asio::co_spawn(loop.context(), answer_to(request, handler), asio::use_awaitable);
    const auto hold =
        std::make_shared<std::array<std::shared_ptr<void>, 2>>(std::array{counted, ticket.hold});
    if (auto* socket_handler = std::get_if<std::shared_ptr<SocketHandler>>(&answer)) {
      asio::co_spawn(stream.get_executor(),
                     accept_socket(stream, parser.release(),
                                   hand_off(thread, std::move(*socket_handler)), hold),
                     log_failure);
      co_return;
    }
    if (auto* streamed = std::get_if<StreamedResponse>(&answer)) {
      streamed->headers.emplace_back("X-Request-Id", request.id);
      asio::co_spawn(
          stream.get_executor(),
          serve_feed(stream, std::move(streamed->headers),
                     hand_off(thread, std::move(streamed->handler)), raw.version(), head, hold),
          log_failure);
      co_return;
    }
    auto& response = std::get<Response>(answer);
    response.headers.emplace_back("X-Request-Id", request.id);
    more = co_await respond(stream, std::move(response), raw.keep_alive(), head);
  }
  co_await stream.finish();
}

}  // namespace sixfold::server::net
