#include "server/http/routes.hpp"

#include <array>

#include "server/accounts/accounts_sql.hpp"
#include "server/accounts/identity.hpp"
#include "server/http/cookie.hpp"
#include "server/http/set_files.hpp"
#include "server/lichess/desk.hpp"
#include "server/runtime/log.hpp"
#include "server/ws/client.hpp"

namespace sixfold::server {
namespace {

Reply list_sets(Call& call) { co_return json_response(call.backend.sets.listing()); }

class RecheckedClient final : public net::SocketHandler {
 public:
  explicit RecheckedClient(const Call& call)
      : backend_(call.backend),
        session_(*call.session),
        client_(std::make_shared<Client>(backend_.services, session_, call.request.address)) {}

  void on_open(net::Socket& socket) override {
    client_->on_open(socket);
    recheck_session(backend_, session_);
  }
  void on_message(std::string_view text) override { client_->on_message(text); }
  void on_close() override { client_->on_close(); }

 private:
  Backend& backend_;
  Session session_;
  std::shared_ptr<Client> client_;
};

Reply open_socket(Call& call) {
  if (!call.request.wants_socket) {
    throw ApiError(ApiCode::upgrade_required, "this address takes a WebSocket",
                   {{"Upgrade", "websocket"}});
  }
  co_return std::make_shared<RecheckedClient>(call);
}

constexpr auto server_routes = std::to_array<Route>({
    {"GET", "/api/v1/sets", Access::open, list_sets},
    {"GET", "/api/v1/socket", Access::session, open_socket},
});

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
  if (parts.empty() || name_key(parts[0]) != "bearer") return std::nullopt;
  return std::string(parts.size() == 2 ? parts[1] : "");
}

void require_scope(const Scopes& scopes, Access access) {
  const auto require = [&](Access needing, bool held, const std::string& scope) {
    if (access != needing || held) return;
    throw ApiError(ApiCode::missing_scope, "this needs a token with the scope " + scope);
  };
  require(Access::read, scopes.read, "read");
  require(Access::play, scopes.play, "play");
  require(Access::chat, scopes.chat, "chat");
}

/// The caller's session, if that is enough for the access.
asio::awaitable<std::optional<Session>> admit(Call& call, Access access) {
  if (access == Access::open) co_return std::nullopt;
  Reader& accounts = call.backend.accounts;

  if (const auto token = bearer_token(call.request)) {
    const auto session = co_await ask(accounts, sql::find_api_token, *token);
    if (!session) throw ApiError(ApiCode::unauthenticated, "the API token is unknown or revoked");
    if (access == Access::login || access == Access::browser) {
      throw ApiError(ApiCode::missing_scope, "an API token cannot manage the account");
    }
    require_scope(session->scopes, access);
    co_return session;
  }

  const std::string token(session_cookie.read(call.request));
  std::optional<Session> session;
  if (!token.empty()) session = co_await ask(accounts, sql::find_login, token);
  if (!session && access != Access::anyone && access != Access::browser) {
    const std::string other =
        access == Access::login ? "" : "; or send an API token as 'Authorization: Bearer TOKEN'";
    throw ApiError(ApiCode::unauthenticated,
                   "POST /api/v1/session first, and send its cookie" + other);
  }
  co_return session;
}

/// Whether the path is one of those that Lichess has.
bool is_lichess_path(std::string_view path) {
  return path.starts_with("/game/export/") ||
         (path.starts_with("/api/") && !path.starts_with("/api/v1/"));
}

asio::awaitable<net::Answer> answer_of(Reply reply, const net::Request& request) {
  const Wording wording = is_lichess_path(request.path) ? Wording::lichess : Wording::own;
  try {
    auto answer = co_await std::move(reply);
    if (!answer) throw ApiError(answer.error());
    co_return *std::move(answer);
  } catch (const ApiError& error) {
    co_return error.response(wording);
  } catch (const MalformedMessage& fault) {
    co_return ApiError(ApiCode::malformed_request, fault.what()).response(wording);
  } catch (const std::exception& error) {
    log::error("a request failed", {{"request", request.id}, {"cause", error.what()}});
    co_return ApiError(ApiCode::unavailable, "the request failed; the server's log says why")
        .response(wording);
  }
}

}  // namespace

Routes::Routes(Backend backend, StaticFiles& files, std::span<const Route> further)
    : backend_(std::move(backend)), files_(files), routes_(std::from_range, server_routes) {
  for (const auto more : {account_routes(), community_routes(), game_routes(), further}) {
    routes_.append_range(more);
  }
}

void Routes::handle(const net::Request& request, net::Respond respond) {
  spawn(backend_.desk.loop,
        [](Reply reply, const net::Request& request, net::Respond respond) -> Awaitable<> {
          net::Answer answer = co_await answer_of(std::move(reply), request);
          if (auto* response = std::get_if<net::Response>(&answer)) add_security_headers(*response);
          respond(std::move(answer));
          co_return Result<void>();
        }(answer(request), request, std::move(respond)));
}

Reply Routes::answer(const net::Request& request) {
  const bool api = request.path.starts_with("/api/") || is_lichess_path(request.path);
  if (api) spend(backend_.rates.requests_by_address, request.address, "requests from your address");

  Call call{backend_, request};
  const Route* route = find(call);
  if (route == nullptr && api) throw ApiError::no_such("address");
  if (route == nullptr) co_return serve_file(request);

  if ((request.method != "GET" || request.wants_socket) && !from_own_page(request)) {
    throw ApiError(ApiCode::cross_origin, "the request came from another site");
  }
  call.session = co_await admit(call, route->access);
  // No token can use up its owner's share, and nothing can keep the owner from ending a session.
  const bool manages = route->access == Access::login && request.method != "GET";
  if (route->pace == Pace::moves) {
    spend(backend_.rates.moves_by_account, call.account().id, "moves from your account");
  } else if (call.session && !(manages && request.method == "DELETE")) {
    spend(backend_.rates.requests_by_account,
          call.account().id + (bearer_token(request) ? " tokens" : ""),
          "requests from your account");
  }
  try {
    auto answer = co_await route->handle(call);
    if (!answer) throw ApiError(answer.error());
    co_return answer;
  } catch (const ApiError& error) {
    // The request may have ended sessions all the same. Sockets whose session lives will return.
    if (manages && error.code() == ApiCode::unavailable) {
      backend_.services.audience.end_sessions(call.account().id, std::nullopt);
    }
    throw;
  }
}

net::Response Routes::serve_file(const net::Request& request) {
  if (request.method != "GET") {
    throw ApiError(ApiCode::method_not_allowed, "this address takes GET", {{"Allow", "GET"}});
  }
  if (auto response = backend_.sets.serve(request)) return *std::move(response);
  if (files_.empty()) return text_response("The web client is not built: use ./run build.", 404);
  return files_.serve(request).value_or(text_response("There is nothing at this address.", 404));
}

const Route* Routes::find(Call& call) const {
  std::string_view path = call.request.path;
  // Some of Lichess's clients end a path with a slash, as berserk does to claim a victory.
  if (is_lichess_path(path) && path.ends_with('/')) path.remove_suffix(1);
  const auto segments = split(path, '/');
  std::string allowed;
  for (const Route& route : routes_) {
    const auto pattern = split(route.path, '/');
    if (!std::ranges::equal(pattern, segments, fits)) continue;
    if (route.method != call.request.method) {
      allowed.append(allowed.empty() ? "" : ", ").append(route.method);
      continue;
    }
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (!is_parameter(pattern[i])) continue;
      call.path[pattern[i].substr(1, pattern[i].size() - 2)] = decode_parameter(segments[i]);
    }
    return &route;
  }
  if (allowed.empty()) return nullptr;
  throw ApiError(ApiCode::method_not_allowed, "this address takes " + allowed,
                 {{"Allow", allowed}});
}

}  // namespace sixfold::server
