#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/engine/footprint.hpp"
#include "server/bridges/app/command_line.hpp"
#include "server/bridges/display.hpp"
#include "server/bridges/ics/client.hpp"
#include "server/bridges/lichess/board.hpp"
#include "server/bridges/tcp/endpoint.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::bridges {
namespace {

template <class T>
T or_refuse(Result<T> result) {
  if (!result) throw SetupError(result.error().message);
  return std::move(*result);
}

std::string or_else(const std::string& given, const std::string& usual) {
  return given.empty() ? usual : given;
}

/// A token or password: the text of `file` or, if that is empty, of the environment's `variable`.
/// Empty if neither is given. Throws a SetupError, which never repeats the text.
std::string read_secret(const std::string& file, const char* variable) {
  constexpr std::size_t max_bytes = 512;
  const char* set = secure_getenv(variable);
  if (file.empty() && set == nullptr) return {};
  const std::string source = file.empty() ? variable : file;
  const std::string text = file.empty() ? set : read_file(file);
  if (const auto utf8 = records::refuse_utf16(text); !utf8) {
    throw SetupError(source + ": " + utf8.error().message);
  }
  const std::string_view secret = trim(text);
  if (secret.empty() && !file.empty()) throw SetupError(source + " is empty");
  if (secret.size() > max_bytes ||
      std::ranges::any_of(secret, [](char c) { return c <= ' ' || c > '~'; })) {
    throw SetupError(source + " must hold just one word, of up to 512 ASCII characters");
  }
  return std::string(secret);
}

outgoing::HttpOptions http_options(const Arguments& given, std::string token) {
  const std::string usual =
      given.job == Job::import_chess_com ? "https://api.chess.com" : "https://lichess.org";
  const std::string contact = given.contact.empty() ? "" : " (contact: " + given.contact + ")";
  return {or_refuse(outgoing::parse_site(or_else(given.address, usual))), given.ca_file,
          std::move(token), printable("sixfold-bridge/" SIXFOLD_VERSION + contact),
          Millis{1000} * given.timeout};
}

void require_room(const EngineSettings& engine, int games) {
  const auto room =
      check_room(chess::footprint({.threads = engine.threads, .hash_mb = engine.hash_mb}, games));
  if (!room) throw SetupError("lower --hash-mb or --threads: " + room.error().message);
}

Awaitable<> start_lichess(Terminal& terminal, ApiClient& api, const Arguments& given,
                          const bot::Settings& settings, std::unique_ptr<lichess::Lobby>& lobby) {
  CO_TRY_ASSIGN(const auto account, co_await lichess::log_in(api));
  const lichess::Login login{terminal, api, account};
  if (given.job == Job::lichess_upgrade) co_return co_await lichess::upgrade(login, given.user);
  CO_TRY_ASSIGN(lobby, given.job == Job::lichess_bot ? bot::start_bot(login, settings)
                                                     : lichess::start_board(login));
  co_return Result<void>();
}

int run_lichess(Terminal& terminal, const Arguments& given) {
  const std::string token = read_secret(given.secret_file, "SIXFOLD_LICHESS_TOKEN");
  if (token.empty())
    throw SetupError("a token is needed, in SIXFOLD_LICHESS_TOKEN or --token-file");
  bot::Settings settings = given.bot;
  settings.engine = given.engine;
  settings.terms = given.terms;
  if (settings.min_minutes > settings.max_minutes) {
    throw SetupError("--min-minutes is above --max-minutes");
  }
  if (given.job == Job::lichess_bot) require_room(settings.engine, settings.at_once);
  ApiClient api(terminal, http_options(given, token));
  std::unique_ptr<lichess::Lobby> lobby;
  terminal.spawn(start_lichess(terminal, api, given, settings, lobby));
  return terminal.run();
}

int run_import(Terminal& terminal, const Arguments& given) {
  ApiClient api(terminal, http_options(given, ""));
  const bool lichess = given.job == Job::import_lichess;
  import::Download download(terminal, api, given.order, lichess ? "Lichess" : "Chess.com");
  terminal.spawn(download.run(lichess ? from_lichess(download) : from_chess_com(download)));
  return terminal.run();
}

int run_ics(Terminal& terminal, const Arguments& given) {
  const bool guest = given.user.empty();
  return ics::run(terminal,
                  {.server = or_refuse(outgoing::parse_endpoint(given.address)),
                   .user = or_else(given.user, "guest"),
                   .password = guest ? "" : read_secret(given.secret_file, "SIXFOLD_ICS_PASSWORD"),
                   .silence = Millis{1000} * given.timeout,
                   .seek = given.seek ? std::optional(given.terms) : std::nullopt,
                   .observe = given.observe});
}

int run_tcp(Terminal& terminal, const Arguments& given) {
  const bool host = given.job == Job::tcp_host;
  if (given.engine_plays) require_room(given.engine, 1);
  const auto address = host ? outgoing::Endpoint{or_else(given.address, "127.0.0.1"), given.port}
                            : or_refuse(outgoing::parse_endpoint(given.address));
  return tcp::run(terminal, {host, address, or_else(given.color, host ? "white" : "black"),
                             given.fen, Millis{1000} * given.timeout,
                             given.engine_plays ? std::optional(given.engine) : std::nullopt});
}

int run(Terminal& terminal, const Arguments& given) {
  switch (given.job) {
    case Job::lichess_bot:
    case Job::lichess_board:
    case Job::lichess_upgrade:
      return run_lichess(terminal, given);
    case Job::import_lichess:
    case Job::import_chess_com:
      return run_import(terminal, given);
    case Job::ics:
      return run_ics(terminal, given);
    case Job::tcp_host:
    case Job::tcp_join:
      break;
  }
  return run_tcp(terminal, given);
}

}  // namespace
}  // namespace sixfold::server::bridges

int main(int argc, char** argv) {
  using namespace sixfold::server;
  std::signal(SIGPIPE, SIG_IGN);
  bridges::Terminal terminal;
  try {
    const auto arguments = bridges::read_command_line(argc, argv, terminal);
    return arguments ? bridges::run(terminal, *arguments) : arguments.error();
  } catch (const SetupError& error) {
    terminal.warn(error.what());
    return bridges::exit_refused;
  } catch (const std::bad_alloc&) {
    terminal.warn("out of memory; each game takes --hash-mb");
    return bridges::exit_failed;
  } catch (const std::exception& error) {
    terminal.warn(error.what());
    return bridges::exit_failed;
  }
}
