#include "server/bridges/caller.hpp"

#include <algorithm>

#include "server/bridges/json.hpp"

namespace sixfold::server::bridges {
namespace {

constexpr int too_many_requests = 429;
constexpr int max_repeats = 4;
constexpr std::size_t max_waiting = 256;
constexpr Millis parting_patience = 3000;

bool may_pass(const Reply& reply) {
  if (bot_games_limit(reply)) return false;
  return reply.status == 0 ? !reply.lasting
                           : reply.status == too_many_requests || reply.status >= 500;
}

}  // namespace

std::string cause_of(const Reply& reply) {
  if (reply.status == 0) return reply.failure;
  const std::string status = "HTTP " + std::to_string(reply.status);
  if (reply.status / 100 == 3) return "a redirect, which is not followed (" + status + ")";
  const Json body = parse_object(reply.body, "").value_or(Json{});
  const View error = View(body)["error"];
  std::string words = error.text(View(body)["message"].text());
  // Lichess gives a refused form as lists of faults by field.
  if (!error.members().empty()) words = records::compact_json_text(error.members()[0].value());
  if (!error.items().empty()) words = records::compact_json_text(error.items()[0]);
  return words.empty() ? status : words + " (" + status + ")";
}

std::optional<Millis> bot_games_limit(const Reply& reply) {
  constexpr std::int64_t day_seconds = 86'400;
  // The same words under another status are about the opponent's games.
  if (reply.status != too_many_requests) return std::nullopt;
  const Json body = parse_object(reply.body, "").value_or(Json{});
  const View limit = View(body)["ratelimit"];
  if (limit["key"].text() != "bot.vsBot.day") return std::nullopt;
  if (!limit["seconds"].integer()) return rate_limit_pause(reply.retry_after);
  return 1000 * std::clamp<std::int64_t>(limit["seconds"].amount(), 1, day_seconds);
}

Caller::Caller(Terminal& terminal, net::client::HttpOptions options)
    : terminal_(terminal),
      http_(terminal.loop(), std::move(options)),
      timer_(terminal.loop()),
      last_call_(terminal.loop()) {
  terminal_.hide(http_.options().token);
}

void Caller::ask(Ask ask) {
  if (queue_.size() >= max_waiting && !ask.urgent) {
    terminal_.loop().post([waiting = Waiting{std::move(ask)}] {
      if (!waiting.dropped()) waiting.ask.done({.failure = "too many requests are waiting"});
    });
    return;
  }
  const auto usual = [](const Waiting& each) { return !each.ask.urgent; };
  const auto place = ask.urgent ? std::ranges::find_if(queue_, usual) : queue_.end();
  queue_.insert(place, Waiting{std::move(ask)});
  send_next();
}

void Caller::send_next() {
  std::erase_if(queue_, [](const Waiting& each) { return each.dropped(); });
  if (call_) return;
  if (queue_.empty()) {
    if (last_call_.pending()) terminal_.finish();
    return;
  }
  const Time time = now();
  const auto wait = [&](const Waiting& each) { return std::max(each.due - time, pause()); };
  const auto next = std::ranges::min_element(queue_, {}, wait);
  if (const Millis left = wait(*next); left > 0) return timer_.start(left, [this] { send_next(); });
  call_ = http_.send(next->ask.request,
                     [this, waiting = *next](const Reply& reply) { answered(waiting, reply); });
  queue_.erase(next);
}

void Caller::answered(Waiting waiting, const Reply& reply) {
  call_.reset();
  note_limit(reply);
  if (waiting.dropped()) return send_next();
  if (waiting.ask.repeatable && may_pass(reply) && waiting.backoff.failures() < max_repeats) {
    terminal_.warn(waiting.ask.request.path + ": " + cause_of(reply) + "; asking again");
    waiting.due = now() + waiting.backoff.failed(now());
    queue_.push_front(std::move(waiting));
  } else {
    waiting.ask.done(reply);
  }
  send_next();
}

Http::Call Caller::stream(const Request& request, Http::Done done, Http::Data data) {
  const auto ended = [this, done = std::move(done)](const Reply& reply) {
    note_limit(reply);
    done(reply);
  };
  return http_.send(request, ended, std::move(data));
}

void Caller::note_limit(const Reply& reply) {
  if (reply.status != too_many_requests) return;
  if (const auto wait = bot_games_limit(reply)) {
    resume_bot_games_ = now() + *wait + 1;
    return terminal_.warn("the day's games against bots are used up; starting none for " +
                          seconds_text(*wait));
  }
  const Millis length = rate_limit_pause(reply.retry_after);
  // The clock drops fractions of a millisecond.
  resume_ = std::max(resume_, now() + length + 1);
  terminal_.warn("the site limits requests (HTTP 429); sending none for " + seconds_text(length));
}

Millis Caller::pause() const { return std::max<Millis>(resume_ - now(), 0); }

Millis Caller::bot_games_pause() const { return std::max<Millis>(resume_bot_games_ - now(), 0); }

void Caller::finish() {
  if (!last_call_.pending()) last_call_.start(parting_patience, [this] { terminal_.finish(); });
  send_next();
}

}  // namespace sixfold::server::bridges
