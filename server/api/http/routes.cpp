#include "server/http/routes.hpp"

#include "server/api/client.hpp"
#include "server/api/server_message.hpp"
#include "server/http/table_record.hpp"
#include "sixfold/base/text.hpp"
#include "sixfold/records/game_file.hpp"

namespace sixfold::server {
namespace {

using net::Request;
using net::Respond;
using net::Response;

constexpr std::string_view session_path = "/api/v1/session";
constexpr std::string_view socket_path = "/api/v1/socket";
constexpr std::string_view tables_path = "/api/v1/tables/";

// Browsers keep cookies by host, whatever the port, and let no plain page replace a secure cookie.
// So TLS has a name of its own, or one visit to it could lock a browser out of the plain port.
constexpr std::string_view plain_cookie = "sixfold-session";
constexpr std::string_view secure_cookie = "__Host-sixfold-session";

Response make(int status, std::string type, std::string body) {
  return {status,
          {{"Content-Type", std::move(type)}, {"Cache-Control", "no-store"}},
          net::share(std::move(body))};
}

Response plain(int status, const std::string& line) {
  return make(status, "text/plain; charset=utf-8", line + "\n");
}

Response not_found() { return plain(404, "There is nothing at this address."); }
Response unavailable() { return plain(503, "The database is not answering. Try again shortly."); }

void add_security_headers(net::Headers& headers) {
  headers.emplace_back("Content-Security-Policy",
                       "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "
                       "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
                       "form-action 'self'; frame-ancestors 'none'");
  headers.emplace_back("X-Content-Type-Options", "nosniff");
  headers.emplace_back("Referrer-Policy", "same-origin");
}

/// A browser names the page that made a request. Other programs send no Origin, and since they
/// hold no one else's cookie they need none.
bool from_own_page(const Request& request) {
  const std::string_view origin = request.header("origin");
  const std::string host(request.header("host"));
  return origin.empty() || origin == "http://" + host || origin == "https://" + host;
}

std::string_view session_token(const Request& request) {
  for (const std::string_view name : {secure_cookie, plain_cookie}) {
    for (const std::string_view cookie : split(request.header("cookie"), ';')) {
      const auto parts = split(trim(cookie), '=');
      if (parts.size() == 2 && parts[0] == name) return parts[1];
    }
  }
  return {};
}

Response session_response(const Session& session, bool secure) {
  Response response = make(200, "application/json", session_text(session.account));
  // 400 days is the longest that browsers allow, and every visit renews it.
  response.headers.emplace_back(
      "Set-Cookie", std::string(secure ? secure_cookie : plain_cookie) + "=" + session.token +
                        "; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax" +
                        (secure ? "; Secure" : ""));
  return response;
}

Response record_response(const Table& table, bool pgn) {
  if (pgn && table.game().setup().rules.family != game::Family::chess) {
    return plain(404, "Only chess games have PGN. Ask for game.json.");
  }
  Response response = pgn ? make(200, "application/x-chess-pgn", table_pgn(table))
                          : make(200, "application/json", records::write_game(table.game()));
  response.headers.emplace_back("Content-Disposition", "attachment; filename=sixfold-" +
                                                           table.id() + (pgn ? ".pgn" : ".json"));
  return response;
}

}  // namespace

void Routes::handle(const Request& request, Respond respond) {
  Respond send = [respond = std::move(respond)](net::Answer answer) mutable {
    if (auto* response = std::get_if<Response>(&answer)) add_security_headers(response->headers);
    respond(std::move(answer));
  };

  const std::string method = request.path == session_path ? "POST" : "GET";
  if (request.method != method) {
    Response response = plain(405, "This address takes " + method + " only.");
    response.headers.emplace_back("Allow", method);
    return send(std::move(response));
  }
  if (request.path != session_path && request.path != socket_path) {
    return get(request, std::move(send));
  }
  if (!from_own_page(request)) return send(plain(403, "The request came from another site."));
  if (request.path == session_path) return post_session(request, std::move(send));
  open_socket(request, std::move(send));
}

void Routes::get(const Request& request, Respond respond) {
  const std::string_view path = request.path;
  if (path == "/healthz") return respond(plain(200, "ok"));
  if (path == "/readyz") {
    return services_.check_ready([respond = std::move(respond)](auto ready) mutable {
      respond(ready ? plain(200, "ready") : plain(503, "not ready"));
    });
  }
  if (path == "/metrics") {
    if (request.secure && !request.from_loopback) return respond(not_found());
    return respond(make(200, "text/plain; version=0.0.4; charset=utf-8",
                        services_.metrics.render(services_.gauges())));
  }
  if (path.starts_with(tables_path)) {
    return get_record(path.substr(tables_path.size()), std::move(respond));
  }
  if (path.starts_with("/api/")) return respond(not_found());
  if (files_.empty()) return respond(plain(404, "The web client is not built: use ./run build."));
  respond(files_.serve(request).value_or(not_found()));
}

void Routes::post_session(const Request& request, Respond respond) {
  auto reply = [respond = std::move(respond),
                secure = request.secure](std::expected<Session, Unavailable> session) mutable {
    respond(session ? session_response(*session, secure) : unavailable());
  };
  sessions_.find(session_token(request),
                          [this, reply = std::move(reply)](auto found) mutable {
                            if (!found) return reply(std::unexpected(found.error()));
                            if (*found) return reply(**found);
                            sessions_.start_guest(std::move(reply));
                          });
}

void Routes::open_socket(const Request& request, Respond respond) {
  if (!request.wants_socket) return respond(plain(426, "This address takes a WebSocket."));
  sessions_.find(
      session_token(request), [this, &request, respond = std::move(respond)](auto found) mutable {
        if (!found) return respond(unavailable());
        if (!*found) return respond(plain(401, "POST /api/v1/session first, and send its cookie."));
        respond(std::make_shared<Client>(services_, **found, request.address));
      });
}

void Routes::get_record(std::string_view id_and_file, Respond respond) {
  const auto parts = split(id_and_file, '/');
  if (parts.size() != 2 || !is_table_id(parts[0]) ||
      (parts[1] != "game.json" && parts[1] != "game.pgn")) {
    return respond(not_found());
  }
  services_.directory.read(TableId(parts[0]), [respond = std::move(respond),
                                               pgn = parts[1] == "game.pgn"](auto table) mutable {
    if (table) return respond(record_response(**table, pgn));
    const bool missing = table.error().code == decltype(Refusal::code)(RefusalCode::no_such_table);
    respond(plain(missing ? 404 : 503, table.error().message));
  });
}

}  // namespace sixfold::server
