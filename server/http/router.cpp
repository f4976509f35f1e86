#include "server/http/router.hpp"

#include <boost/url/pct_string_view.hpp>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/table/codec.hpp"
#include "server/accounts/sessions.hpp"
#include "server/http/cookie.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

/// Undoes percent-encoding, and refuses a result that is not printable ASCII.
Result<std::string> decode(std::string_view text) {
  const auto is_printable = [](unsigned char c) { return c >= ' ' && c <= '~'; };
  if (const auto encoded = boost::urls::make_pct_string_view(text)) {
    std::string decoded = encoded->decode();
    if (std::ranges::all_of(decoded, is_printable)) return decoded;
  }
  return refuse(ErrorCode::malformed_message,
                quote(text) + " in the address must stand for printable ASCII");
}

bool is_parameter(std::string_view segment) { return segment.starts_with('{'); }

bool fits(std::string_view pattern, std::string_view segment) {
  return is_parameter(pattern) ? !segment.empty() : pattern == segment;
}

/// A browser names the page that made a request. Other programs send no Origin, and since they
/// hold no one else's cookie they need none.
bool from_own_page(const net::Request& request) {
  const std::string_view origin = request.header("origin");
  const std::string host(request.header("host"));
  return origin.empty() || origin == "https://" + host ||
         (origin == "http://" + host && !request.secure);
}

/// Any other scheme is left alone, since it may be meant for a proxy.
std::optional<std::string> bearer_token(const net::Request& request) {
  const auto parts = words(request.header("authorization"));
  if (parts.empty() || !equal_ignoring_case(parts[0], "bearer")) return std::nullopt;
  return std::string(parts.size() == 2 ? parts[1] : "");
}

/// All that a closed site answers to anyone but a member: what it takes to get in, and what a guest
/// from before it closed may do about their own data.
constexpr auto door_routes = std::to_array<std::string_view>(
    {"GET /api/v1/site", "GET /api/v1/site/logo/{file}", "GET /api/v1/site/manifest",
     "POST /api/v1/login", "POST /api/v1/register", "POST /api/v1/password-reset",
     "POST /api/v1/password-reset/check", "GET /api/v1/session", "DELETE /api/v1/session",
     "GET /api/v1/account/export", "POST /api/v1/account/delete"});

Scope scope_of(Access access) {
  if (access == Access::browser || access == Access::login) return Scope::manage;
  if (access == Access::play || access == Access::move) return Scope::play;
  if (access == Access::read) return Scope::read;
  return access == Access::chat ? Scope::chat : Scope::any;
}

}  // namespace

Result<std::optional<std::string>> Call::parameter(std::string_view name) const {
  const std::string start = std::string(name) + '=';
  for (const std::string_view pair : split(request.query, '&')) {
    if (pair.starts_with(start)) return decode(pair.substr(start.size()));
  }
  return std::nullopt;
}

Result<boost::json::value> Call::json() const {
  return parse_input(trim(request.body), "the body");
}

// An address may be a school: its burst lets 300 people arrive at once.
Router::Router(Sessions& sessions, int rate_scale)
    : sessions_(sessions),
      requests_by_address_({6000, 5}, rate_scale),
      requests_by_account_({300, 100}, rate_scale),
      moves_by_account_({300, 25}, rate_scale) {}

void Router::add(std::string_view route, Access access, Handler handler) {
  const auto parts = words(route);
  const auto segments = split(parts.at(1), '/');
  routes_.emplace_back(std::string(parts[0]),
                       std::vector<std::string>(segments.begin(), segments.end()), access,
                       std::move(handler), std::ranges::contains(door_routes, route));
}

asio::awaitable<net::Answer> Router::handle(const net::Request& request) {
  net::Answer answer;
  try {
    auto result = co_await dispatch(request);
    answer = result ? *std::move(result) : error_response(request, result.error());
  } catch (const std::exception& error) {
    log::error("a request failed", {{"request", request.id}, {"cause", error.what()}});
    answer = refusal(request, 503, "unavailable", "the request failed; the server's log says why");
  }
  if (auto* response = std::get_if<net::Response>(&answer)) add_security_headers(*response);
  co_return answer;
}

Reply Router::dispatch(const net::Request& request) {
  std::string_view path = request.path;
  if (!path.starts_with("/api/") && !is_lichess_path(path)) {
    if (request.method != "GET") co_return method_not_allowed(request, "GET");
    if (fixed_.contains(request.path)) co_return fixed_.at(request.path);
    std::string head;
    if (!path.contains('.') && describe_page_) head = co_await describe_page_(request);
    co_return serve_file_(request, head);
  }
  CO_TRY(requests_by_address_.spend(request.address, "requests from your address"));

  // Some of Lichess's clients end a path with a slash, as berserk does to claim a victory.
  if (is_lichess_path(path) && path.ends_with('/')) path.remove_suffix(1);
  const auto segments = split(path, '/');
  std::string allowed;
  for (const Route& route : routes_) {
    if (!std::ranges::equal(route.segments, segments, fits)) continue;
    if (route.method == request.method) co_return co_await run(route, request, segments);
    allowed.append(allowed.empty() ? "" : ", ").append(route.method);
  }
  if (allowed.empty()) co_return refuse(ErrorCode::not_found, "there is no such address");
  co_return method_not_allowed(request, allowed);
}

Reply Router::run(const Route& route, const net::Request& request,
                  std::vector<std::string_view> segments) {
  Call call{
      request,
      {.address = request.address, .round_trip = request.round_trip, .request_id = request.id}};
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const std::string& pattern = route.segments[i];
    if (!is_parameter(pattern)) continue;
    CO_TRY_ASSIGN(call.path[pattern.substr(1, pattern.size() - 2)], decode(segments[i]));
  }
  if ((request.method != "GET" || request.wants_socket) && !from_own_page(request)) {
    co_return refusal(request, 403, "cross-origin", "the request came from another site");
  }
  CO_TRY(co_await authenticate(call, route));
  if (call.caller.session) CO_TRY(limit_account(call, route.access));
  co_return co_await route.handler(call);
}

Awaitable<> Router::authenticate(Call& call, const Route& route) {
  const Access access = route.access;
  const auto is_shut = [&] { return !sessions_.guest_rights().enter && !route.at_door; };
  if (access == Access::open && !is_shut()) co_return Result<void>();
  const auto token = bearer_token(call.request);
  const std::string secret = token.value_or(std::string(session_cookie.read(call.request)));
  if (token || !secret.empty()) {
    CO_TRY_ASSIGN(call.caller.session, co_await sessions_.find(secret, token.has_value()));
  }
  call.caller.guest_rights = sessions_.guest_rights();
  if (token && !call.caller.session) {
    co_return refuse(ErrorCode::unauthenticated, "the API token is unknown or revoked");
  }
  if (is_shut() && (!call.caller.session || call.account().guest)) {
    co_return refuse(ErrorCode::members_only, "this site is for its members: log in");
  }
  const bool needs_none =
      access == Access::open || access == Access::anyone || access == Access::browser;
  if (!call.caller.session && needs_none) co_return Result<void>();
  if (access == Access::moderator) co_return call.caller.require_role(Role::moderator);
  if (access == Access::admin) co_return call.caller.require_role(Role::admin);
  co_return call.caller.require(scope_of(access));
}

Result<void> Router::limit_account(const Call& call, Access access) {
  const std::string& id = call.account().id;
  if (access == Access::move) return moves_by_account_.spend(id, "moves from your account");
  // Nothing can keep the owner from ending a session, and no token can use up its owner's share.
  if (access == Access::login && call.request.method == "DELETE") return {};
  return requests_by_account_.spend(id + (call.caller.session->api_token ? " tokens" : ""),
                                    "requests from your account");
}

}  // namespace sixfold::server
