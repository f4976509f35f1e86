#include "server/bridges/api_client.hpp"

#include "server/bridges/display.hpp"
#include "server/bridges/json.hpp"

namespace sixfold::server::bridges {
namespace {

constexpr int too_many_requests = 429;
constexpr int max_repeats = 4;
constexpr std::size_t max_waiting = 256;
constexpr Millis finish_timeout = 3000;

/// The wait that a response names, if it says that the day's games against bots are used up.
std::optional<Millis> bot_games_limit(const Response& response) {
  constexpr std::int64_t day_seconds = 86'400;
  // The same words under another status are about the opponent's games.
  if (response.status != too_many_requests) return std::nullopt;
  const Json body = parse_object(response.body, "").value_or(Json{});
  const View limit = View(body)["ratelimit"];
  if (limit["key"].text() != "bot.vsBot.day") return std::nullopt;
  if (!limit["seconds"].integer()) return rate_limit_pause(response.retry_after);
  return 1000 * std::clamp<std::int64_t>(limit["seconds"].amount(), 1, day_seconds);
}

bool is_transient(const Response& response) {
  if (bot_games_limit(response)) return false;
  return response.status == 0 ? !response.lasting
                              : response.status == too_many_requests || response.status >= 500;
}

Result<std::string> body_of(const Response& response) {
  if (response.ok()) return response.body;
  const int status = response.status;
  if (status == 401) return refuse(ErrorCode::unauthenticated, cause_of(response));
  if (status == 403) return refuse(ErrorCode::not_allowed, cause_of(response));
  if (status == 404 || status == 410) return refuse(ErrorCode::not_found, cause_of(response));
  return site_failure(cause_of(response));
}

}  // namespace

std::string cause_of(const Response& response) {
  if (response.status == 0) return response.failure;
  const std::string status = "HTTP " + std::to_string(response.status);
  if (response.status / 100 == 3) return "a redirect, which is not followed (" + status + ")";
  const Json body = parse_object(response.body, "").value_or(Json{});
  const View error = View(body)["error"];
  std::string words = error.text(View(body)["message"].text());
  // Lichess gives a refused form as lists of faults by field.
  if (!error.members().empty()) words = records::compact_json_text(error.members()[0].value());
  if (!error.items().empty()) words = records::compact_json_text(error.items()[0]);
  return words.empty() ? status : words + " (" + status + ")";
}

ApiClient::ApiClient(Terminal& terminal, outgoing::HttpOptions options)
    : terminal_(terminal),
      http_(terminal.loop(), std::move(options)),
      timer_(terminal.loop()),
      finish_timer_(terminal.loop()) {
  terminal_.hide(http_.options().token);
}

Awaitable<std::string> ApiClient::ask(Request request, Sending sending) {
  if (queue_.size() >= max_waiting && !sending.urgent) {
    co_return site_failure("too many requests are waiting");
  }
  const auto enqueue = [&](Completion<std::string> resume) {
    const auto usual = [](const Waiting& each) { return !each.sending.urgent; };
    const auto place = sending.urgent ? std::ranges::find_if(queue_, usual) : queue_.end();
    queue_.insert(place, Waiting{std::move(request), std::move(sending), std::move(resume)});
    send_next();
  };
  co_return co_await suspend<std::string>(enqueue);
}

void ApiClient::send_next() {
  std::erase_if(queue_, [](const Waiting& each) { return each.dropped(); });
  if (call_) return;
  if (queue_.empty()) {
    if (finish_timer_.pending()) terminal_.finish();
    return;
  }
  const Time time = now();
  const auto wait = [&](const Waiting& each) { return std::max(each.due - time, pause()); };
  const auto next = std::ranges::min_element(queue_, {}, wait);
  if (const Millis left = wait(*next); left > 0) return timer_.start(left, [this] { send_next(); });
  const Request request = next->request;
  call_ = http_.send(request, [this, waiting = std::move(*next)](const Response& response) mutable {
    answered(std::move(waiting), response);
  });
  queue_.erase(next);
}

void ApiClient::answered(Waiting waiting, const Response& response) {
  call_.reset();
  note_limit(response);
  if (waiting.dropped()) return send_next();
  if (waiting.sending.repeatable && is_transient(response) && waiting.repeats++ < max_repeats) {
    terminal_.warn(waiting.request.path + ": " + cause_of(response) + "; asking again");
    waiting.due = now() + waiting.backoff.next();
    queue_.push_front(std::move(waiting));
  } else {
    waiting.resume(body_of(response));
  }
  send_next();
}

Http::Call ApiClient::stream(const Request& request, Http::OnEnd on_end, Http::OnData on_data) {
  auto ended = [this, on_end = std::move(on_end)](const Response& response) mutable {
    note_limit(response);
    on_end(response);
  };
  return http_.send(request, std::move(ended), std::move(on_data));
}

void ApiClient::note_limit(const Response& response) {
  if (response.status != too_many_requests) return;
  if (const auto wait = bot_games_limit(response)) {
    resume_bot_games_ = now() + *wait + 1;
    return terminal_.warn("the day's games against bots are used up; starting none for " +
                          seconds_text(*wait));
  }
  const Millis length = rate_limit_pause(response.retry_after);
  // The clock drops fractions of a millisecond.
  resume_ = std::max(resume_, now() + length + 1);
  terminal_.warn("the site limits requests (HTTP 429); sending none for " + seconds_text(length));
}

void ApiClient::finish() {
  if (!finish_timer_.pending()) finish_timer_.start(finish_timeout, [this] { terminal_.finish(); });
  send_next();
}

}  // namespace sixfold::server::bridges
