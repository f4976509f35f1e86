#include "server/app/probes.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "server/app/build_info.hpp"
#include "server/db/private_postgres.hpp"
#include "server/db/schema.hpp"
#include "server/http/responses.hpp"
#include "server/seats/farm_watch.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

bool from_operator(const net::Request& request) {
  return (!request.secure || request.from_loopback) && request.header("x-forwarded-for").empty();
}

/// Chosen one by one, so that no setting added later can leak. No path or address is among them.
json::object harmless_settings(const Config& config) {
  json::array rules;
  for (const auto& each : config.rules) rules.emplace_back(each.id);
  json::array engines;
  for (const auto& each : config.ai.engines) engines.emplace_back(each.name);
  return {{"behind_proxy", config.behind_proxy},
          {"rate_scale", config.rate_scale},
          {"log_level", config.log_level},
          {"rules", rules},
          {"engines", engines},
          {"ai_threads", config.ai.threads},
          {"ai_think_ms", config.ai.max_search_time},
          {"node_lease_ms", config.node.lease},
          {"expiry_guest_days", config.expiry.guest_days},
          {"expiry_login_days", config.expiry.login_days}};
}

}  // namespace

bool Probes::serves(const net::Request& request) {
  const std::string& path = request.path;
  return path == "/healthz" || path == "/readyz" || path == "/metrics" || path == "/diagnostics";
}

asio::awaitable<net::Answer> Probes::handle(const net::Request& request) {
  if (request.path == "/readyz" && !draining_) co_await orders_.refresh();
  net::Response response = answer(request);
  add_security_headers(response);
  co_return response;
}

net::Response Probes::answer(const net::Request& request) const {
  if (request.method != "GET") return method_not_allowed(request, "GET");
  if (request.path == "/healthz") return text_response("ok");
  if (request.path == "/readyz") return readiness(request);
  if (!from_operator(request))
    return refusal(request, 404, "not-found", "there is no such address");
  if (request.path == "/diagnostics") return json_response(diagnostics());
  return response_of("text/plain; version=0.0.4; charset=utf-8",
                     metrics_.render() + farm_.metrics());
}

std::optional<std::string_view> Probes::database_fault() const {
  // While nobody moves no commit fails, yet no newcomer could be stored.
  constexpr std::uintmax_t few_pages = 64 << 10;
  if (config_.database.empty() && free_bytes(config_.data) < few_pages) return "its disk is full";
  if (!orders_.database_up()) return "it does not answer";
  if (!draining_ && !available_()) return "it stores no moves, or gives this server no lease";
  return std::nullopt;
}

std::vector<std::string> Probes::obstacles() const {
  std::vector<std::string> found;
  if (const auto fault = database_fault()) found.push_back("database: " + std::string(*fault));
  if (const auto version = orders_.latest().schema_version; version != db::known_schema_version()) {
    found.push_back(
        std::format("migrations: the database has schema version {}, and this server {}", version,
                    db::known_schema_version()));
  }
  if (draining_) found.emplace_back("draining: this server is stopping");
  return found;
}

net::Response Probes::readiness(const net::Request& request) const {
  std::string reasons;
  for (const std::string& each : obstacles()) reasons += (reasons.empty() ? "" : "; ") + each;
  if (reasons.empty()) return text_response("ready");
  return error_response(request, {ErrorCode::unavailable, reasons});
}

std::string Probes::diagnostics() const {
  const BuildInfo build = build_info();
  const auto reasons = obstacles();
  return json::serialize(
      json::object{{"build", json::object{{"version", build.version},
                                          {"commit", build.commit},
                                          {"compiler", build.compiler},
                                          {"schema_version", db::known_schema_version()}}},
                   {"node", json::object{{"name", config_.node.name}, {"started_at", started_at_}}},
                   {"ready", reasons.empty()},
                   {"obstacles", json::array(reasons.begin(), reasons.end())},
                   {"database", json::object{{"private", config_.database.empty()},
                                             {"up", orders_.database_up()},
                                             {"schema_version", orders_.latest().schema_version}}},
                   {"certificate", json::object{{"self_signed", config_.certificate.chain.empty()},
                                                {"ends_at", certificate_.ends_at()}}},
                   {"settings", harmless_settings(config_)},
                   {"farm", json::parse(farm_.diagnostics())}});
}

}  // namespace sixfold::server
