#pragma once

#include <map>
#include <type_traits>

#include <boost/json/fwd.hpp>

#include "server/accounts/caller.hpp"
#include "server/http/responses.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/rate_limiter.hpp"

namespace sixfold::server {

class Sessions;

/// Who may call a route, as openapi.json promises.
enum class Access {
  open,     ///< Anyone, and no session is looked up.
  anyone,   ///< Anyone, with their session if they have one.
  browser,  ///< Anyone but an API token, with their login if they have one.
  login,    ///< A login.
  session,  ///< A login or any API token.
  read,     ///< A login, or an API token with this scope; like the next two.
  play,
  chat,
  move,       ///< As `play`, with an allowance apart from that of the account's other requests.
  moderator,  ///< A login with this role or a higher, like the next.
  admin,
};

/// One request, which lives until it has been answered.
struct Call {
  const net::Request& request;
  Caller caller;
  std::map<std::string, std::string> path;  ///< The values of the route's {parameters}.

  /// A parameter of the query, decoded. Like those of the path, it must be printable ASCII.
  [[nodiscard]] Result<std::optional<std::string>> parameter(std::string_view name) const;

  [[nodiscard]] Result<boost::json::value> json() const;

  [[nodiscard]] const Account& account() const { return caller.account(); }
};

/// An Error becomes a response by `error_response`.
using Reply = Awaitable<net::Answer>;

/// Finds a request's route, and admits its caller: by origin, session, the site's access, scope,
/// role and rate.
class Router {
 public:
  using Handler = std::function<Reply(const Call&)>;
  /// `head` takes the place of a page's title, unless it is empty.
  using FileHandler = std::function<net::Response(const net::Request&, const std::string& head)>;
  using PageDescriber = std::function<asio::awaitable<std::string>(const net::Request&)>;

  Router(Sessions& sessions, int rate_scale);

  /// Answers a GET of each of these paths, which are outside the API.
  void add_fixed(std::map<std::string, net::Response> by_path) { fixed_.merge(by_path); }

  /// Sets what answers every other GET outside the API.
  void serve_files(FileHandler handler) { serve_file_ = std::move(handler); }

  /// Sets what gives the `head` of each page of the client.
  void describe_pages(PageDescriber describer) { describe_page_ = std::move(describer); }

  /// `route` is such as "GET /api/v1/groups/{group}". Of two that fit a request, the first counts.
  void add(std::string_view route, Access access, Handler handler);

  /// Binds a handler to the features that it calls, which must outlive the router.
  template <class... Features>
  void add(std::string_view route, Access access, Reply (*handler)(const Call&, Features&...),
           std::type_identity_t<Features>&... features) {
    add(route, access,
        Handler([handler, &features...](const Call& call) { return handler(call, features...); }));
  }

  asio::awaitable<net::Answer> handle(const net::Request& request);

 private:
  struct Route {
    std::string method;
    std::vector<std::string> segments;
    Access access;
    Handler handler;
    bool at_door = false;
  };

  Reply dispatch(const net::Request& request);
  Reply run(const Route& route, const net::Request& request,
            std::vector<std::string_view> segments);
  Awaitable<> authenticate(Call& call, const Route& route);
  Result<void> limit_account(const Call& call, Access access);

  Sessions& sessions_;
  std::map<std::string, net::Response> fixed_;
  FileHandler serve_file_;
  PageDescriber describe_page_;
  std::vector<Route> routes_;
  RateLimiter requests_by_address_;
  RateLimiter requests_by_account_;
  RateLimiter moves_by_account_;
};

}  // namespace sixfold::server
