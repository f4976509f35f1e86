#include "server/http/call.hpp"

#include <charconv>

#include <boost/json/parse.hpp>

#include "engine-core/base/text.hpp"
#include "server/accounts/accounts_sql.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

constexpr std::size_t max_depth = 8;

}  // namespace

std::optional<std::string> Call::query(std::string_view name) const {
  for (const std::string_view pair : split(request.query, '&')) {
    const std::size_t equals = pair.find('=');
    if (equals != std::string_view::npos && pair.substr(0, equals) == name) {
      return decode_parameter(pair.substr(equals + 1));
    }
  }
  return std::nullopt;
}

void Call::read_body(const std::function<void(Fields&)>& read) const {
  json::parse_options options;
  options.max_depth = max_depth;
  boost::system::error_code error;
  const json::value body = json::parse(trim(request.body), error, {}, options);
  if (error) throw MalformedMessage("the body is not JSON: " + error.message());
  Fields fields(body, "");
  read(fields);
  fields.finish();
}

void spend(RateLimiter& limiter, const std::string& key, std::string_view deeds) {
  const Millis wait = limiter.take(key, now());
  if (wait == 0) return;
  limiter.log_refusal(deeds);
  const std::string seconds = std::to_string((wait + Rates::second - 1) / Rates::second);
  throw ApiError(ApiCode::rate_limited,
                 "too many " + std::string(deeds) + ": try again in " + seconds + " s",
                 {{"Retry-After", seconds}});
}

void recheck_session(Backend& backend, const Session& session) {
  backend.accounts.ask<bool>(
      [token = session.token](Database& database) {
        return sql::find_login(database, token) || sql::find_api_token(database, token);
      },
      [&audience = backend.services.audience, session = session](auto valid) {
        if (!valid.value_or(false)) audience.end_sessions(session.account.id, session.id);
      });
}

std::string decode_parameter(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '%' && i + 2 < text.size()) {
      const char* digits = &text[i + 1];
      if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) byte = 0;
      i += 2;
    }
    if (byte < ' ' || byte > '~') {
      throw MalformedMessage(quote(text) + " in the address must stand for printable ASCII");
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

}  // namespace sixfold::server
