#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/outgoing/site.hpp"
#include "server/runtime/loop.hpp"

// Outgoing HTTP and HTTPS. Everything here happens on the loop.
namespace sixfold::server::outgoing {

struct HttpOptions {
  Site site;
  std::string trusted;  ///< Certificates to trust in place of the system's; may be empty.
  std::string token;    ///< Sent as a bearer token, unless it is empty.
  std::string agent;
  Millis silence = 0;  ///< A request fails when nothing has come for this long.
};

struct Request {
  std::string path;                  ///< With its query, escaped.
  std::optional<std::string> form;   ///< Makes it a POST. Any bytes, if a header says so.
  std::vector<std::string> headers;  ///< Each is "Name: value".
  std::string accept = "application/json";
  std::size_t max_bytes = 1 << 20;  ///< Of a body that is not streamed.
  std::optional<Millis> silence;    ///< In place of the usual limit.
};

struct Response {
  int status = 0;  ///< 0 if no whole reply came, and then `failure` says why.
  std::string body;
  Millis retry_after = 0;
  std::string failure;
  bool lasting = false;  ///< Whether the failure would only come again, as of a bad certificate.

  [[nodiscard]] bool ok() const { return status / 100 == 2; }
};

/// Requests to one site. TLS is always verified, with the host's name. No redirect is followed, so
/// the token goes nowhere else.
class Http {
 public:
  using OnEnd = std::move_only_function<void(const Response&)>;
  using OnData = std::function<void(std::string_view)>;

  /// A request under way. Dropping it ends the request, and then none of its handlers is called.
  using Call = std::shared_ptr<void>;

  /// Throws a SetupError if the token would travel in clear, or no certificates can be found.
  Http(Loop& loop, HttpOptions options);
  ~Http();

  /// Handlers are called later, never from within this. With `on_data`, a successful reply is
  /// streamed to it, starting when the headers have come, perhaps with no bytes.
  [[nodiscard]] Call send(const Request& request, OnEnd on_end, OnData on_data = nullptr);

  [[nodiscard]] const HttpOptions& options() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace sixfold::server::outgoing
