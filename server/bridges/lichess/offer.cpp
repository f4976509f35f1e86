#include "server/bridges/lichess/offer.hpp"

namespace sixfold::server::bridges::lichess {
namespace {

/// These streams promise no signs of life.
constexpr Millis longest_silence = 600'000;

Request request_for(const std::string& opponent, const Terms& terms) {
  const std::string increment = std::to_string(terms.clock.increment);
  const std::string clock =
      opponent.empty() ? "time=" + minutes_text(terms.clock.seconds) + "&increment=" + increment
                       : "clock.limit=" + std::to_string(terms.clock.seconds) +
                             "&clock.increment=" + increment + "&keepAliveStream=true";
  return {.path = opponent.empty() ? "/api/board/seek" : "/api/challenge/" + net::escape(opponent),
          .form = clock + "&rated=" + (terms.rated ? "true" : "false") + "&color=" + terms.color +
                  "&variant=" + terms.variant,
          .silence = longest_silence};
}

}  // namespace

Offer::Offer(const Login& login, std::string opponent, const Terms& terms, Handlers handlers)
    : opponent_(std::move(opponent)),
      handlers_(std::move(handlers)),
      call_(login.api.stream(
          request_for(opponent_, terms), [this](const Response& response) { ended(response); },
          [this](std::string_view bytes) {
            const bool had_id = !id_.empty();
            take(bytes);
            if (!had_id && !id_.empty()) std::function(handlers_.on_id)();
          })) {}

void Offer::take(std::string_view bytes) {
  for (const auto& line : lines_.feed(bytes)) {
    const Json json = parse_object(line.value_or(""), "").value_or(Json{});
    if (id_.empty() && !opponent_.empty()) id_ = read_id(json).value_or("");
    done_ = View(json)["error"].text(View(json)["done"].text(done_));
  }
}

void Offer::ended(const Response& response) {
  const Handlers handlers = handlers_;
  if (!response.ok()) return handlers.on_end(cause_of(response));
  take("\n");
  if (opponent_.empty()) return handlers.on_end(done_);
  if (id_.empty()) return handlers.on_end("the site's answer holds no challenge");
  // Otherwise it stands until the event stream says what came of it.
  if (!done_.empty() && done_ != "accepted") return handlers.on_end(done_);
  handlers.on_id();
}

}  // namespace sixfold::server::bridges::lichess
