#include "server/ws/message_rates.hpp"

namespace sixfold::server {
namespace {

Result<void> take_from(RateLimiter& limiter, const std::string& key, const char* what) {
  const Millis wait = limiter.take(key, now());
  if (wait == 0) return {};
  limiter.log_refusal(what);
  return refuse(ErrorCode::rate_limited, std::string("too many ") + what + "; try again in " +
                                             std::to_string((wait + 999) / 1000) + " s");
}

}  // namespace

// An address may be a school, so its figures are those of 300 people who act at once.
MessageRates::MessageRates(int scale)
    : by_socket_({.burst = 100, .interval = 20}, scale),
      by_account_({.burst = 200, .interval = 10}, scale),
      by_address_({.burst = 3000, .interval = 1}, scale),
      chat_({.burst = 5, .interval = 2000}, scale),
      reading_({.burst = 100, .interval = 200}, scale),
      tables_by_account_({.burst = 30, .interval = 2000}, scale),
      tables_by_address_({.burst = 900, .interval = 250}, scale) {}

Result<void> MessageRates::take(const std::string& socket_id, const std::string& account_id,
                                const std::string& address) {
  return take_from(by_socket_, socket_id, "messages on this socket")
      .and_then([&] { return take_from(by_account_, account_id, "messages from your account"); })
      .and_then([&] { return take_from(by_address_, address, "messages from your address"); });
}

Result<void> MessageRates::take(const MessageBody& message, const std::string& account_id,
                                const std::string& address) {
  using namespace message;
  if (is_one_of<Say>(message)) return take_from(chat_, account_id, "lines of chat");
  if (is_one_of<WatchTable, WatchLobby, JoinChat>(message)) {
    return take_from(reading_, account_id, "requests to watch");
  }
  if (!is_one_of<CreateTable, Rematch, StartSeek>(message)) return {};
  return take_from(tables_by_account_, account_id, "new tables and seeks").and_then([&] {
    return take_from(tables_by_address_, address, "new tables and seeks from your address");
  });
}

Result<void> MessageRates::take_load(const std::string& account_id) {
  return take_from(reading_, account_id, "commands to tables that are not live");
}

}  // namespace sixfold::server
