#include "server/bridges/lichess/feed.hpp"

#include "engine-core/base/text.hpp"

namespace sixfold::server::bridges::lichess {
namespace {

/// A game that has just started may not be known to all of a site's machines.
constexpr int max_refusals = 3;
constexpr int max_reported_faults = 5;

}  // namespace

Feed::Feed(Terminal& terminal, ApiClient& api, std::string name, std::string path,
           Handlers handlers)
    : terminal_(terminal),
      api_(api),
      name_(std::move(name)),
      path_(std::move(path)),
      handlers_(std::move(handlers)),
      timer_(terminal.loop()) {
  open();
}

void Feed::open() {
  if (const Millis pause = api_.pause()) return timer_.start(pause, [this] { open(); });
  lines_.clear();
  heard_ = false;
  faults_ = 0;
  call_ = api_.stream(
      {.path = path_, .accept = "application/x-ndjson"},
      [this](const Response& response) { ended(response); },
      [this](std::string_view bytes) { take(bytes); });
}

void Feed::refresh() {
  if (!closed_ && !timer_.pending()) timer_.start(reconnection_.failed(now()), [this] { open(); });
}

void Feed::close() {
  closed_ = true;
  timer_.cancel();
  call_.reset();
}

void Feed::take(std::string_view bytes) {
  if (!std::exchange(heard_, true)) {
    refusals_ = 0;
    reconnection_.connected(now());
    if (handlers_.on_open) handlers_.on_open();
  }
  for (const auto& line : lines_.feed(bytes)) {
    if (closed_) return;
    const Result<void> taken = line ? take_line(*line) : std::unexpected(line.error());
    if (taken) continue;
    if (++faults_ <= max_reported_faults) {
      terminal_.warn(name_ + ": " + taken.error().message + "; skipped");
    }
    refresh();
  }
}

Result<void> Feed::take_line(const std::string& line) const {
  if (trim(line).empty()) return {};
  TRY_ASSIGN(const Json json, parse_object(line, "a line"));
  return handlers_.on_line(json);
}

void Feed::ended(const Response& response) {
  if (response.ok() && !lines_.partial().empty()) take("\n");
  if (closed_) return;
  const bool refused = response.status >= 300 && response.status < 500 && response.status != 408 &&
                       response.status != 429;
  if (response.status == 401 || (refused && ++refusals_ >= max_refusals)) {
    close();
    return handlers_.on_refused(response);
  }
  terminal_.warn(name_ + ": " + (response.ok() ? "the site ended the stream" : cause_of(response)) +
                 "; connecting again");
  refresh();
}

}  // namespace sixfold::server::bridges::lichess
