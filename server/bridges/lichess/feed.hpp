#pragma once

#include <functional>
#include <string>

#include "server/bridges/api_client.hpp"
#include "server/bridges/json.hpp"

namespace sixfold::server::bridges::lichess {

/// The moves of the longest possible game take about 90 KB.
constexpr std::size_t max_line_bytes = 256 << 10;

/// A stream of JSON lines that is kept open: after an end, a failure or silence it is opened again.
/// Since a stream starts with all that is current, that is also the cure for a bad line.
class Feed {
 public:
  /// None of them may destroy the feed.
  struct Handlers {
    std::function<void()> on_open;
    std::function<Result<void>(View line)> on_line;
    std::function<void(const Response&)> on_refused;  ///< For good: the feed has closed.
  };

  /// `name` starts its messages.
  Feed(Terminal& terminal, ApiClient& api, std::string name, std::string path, Handlers handlers);

  /// Opens it again shortly. Until then the present connection is still read.
  void refresh();

  void close();

 private:
  void open();
  void take(std::string_view bytes);
  Result<void> take_line(const std::string& line) const;
  void ended(const Response& response);

  Terminal& terminal_;
  ApiClient& api_;
  std::string name_;
  std::string path_;
  Handlers handlers_;
  Lines lines_{max_line_bytes};
  net::Reconnection reconnection_;
  Timer timer_;
  Http::Call call_;
  int refusals_ = 0;
  int faults_ = 0;  ///< On this connection.
  bool heard_ = false;
  bool closed_ = false;
};

}  // namespace sixfold::server::bridges::lichess
