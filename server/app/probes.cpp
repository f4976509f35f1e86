#include "server/app/probes.hpp"

#include <boost/json/serialize.hpp>

#include "server/db/private_postgres.hpp"
#include "server/db/schema.hpp"
#include "server/http/responses.hpp"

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
          {"ai_tree_mb", config.ai.tree_bytes >> 20},
          {"ai_review_percent", config.ai.review_percent},
          {"own_cube_network", !config.cube_network.empty()},
          {"node_lease_ms", config.node.lease},
          {"expiry_guest_days", config.expiry.guest_days},
          {"expiry_login_days", config.expiry.login_days}};
}

/// Why the server should get no new players. The public may read these.
std::vector<std::string> obstacles(const Probes& probes) {
  std::vector<std::string> found;
  if (const auto fault = probes.database_fault())
    found.push_back("database: " + std::string(*fault));
  const std::size_t version = probes.site.orders.latest().schema_version;
  if (version != db::known_schema_version()) {
    found.push_back(
        std::format("migrations: the database has schema version {}, and this server {}", version,
                    db::known_schema_version()));
  }
  if (probes.draining) found.emplace_back("draining: this server is stopping");
  return found;
}

json::object diagnostics(const Probes& probes) {
  const Site& site = probes.site;
  const BuildInfo build = build_info();
  const auto reasons = obstacles(probes);
  return {
      {"build", json::object{{"version", build.version},
                             {"commit", build.commit},
                             {"compiler", build.compiler},
                             {"schema_version", db::known_schema_version()}}},
      {"node", json::object{{"name", site.config.node.name}, {"started_at", probes.started_at}}},
      {"ready", reasons.empty()},
      {"obstacles", json::array(reasons.begin(), reasons.end())},
      {"database", json::object{{"private", site.config.database.empty()},
                                {"up", site.orders.database_up()},
                                {"schema_version", site.orders.latest().schema_version}}},
      {"certificate", json::object{{"self_signed", site.config.certificate.chain.empty()},
                                   {"ends_at", probes.certificate.ends_at()}}},
      {"settings", harmless_settings(site.config)},
      {"farm", site.farm_watch.diagnostics()}};
}

net::Response answer_probe(const Probes& probes, const net::Request& request) {
  if (request.method != "GET") return method_not_allowed(request, "GET");
  if (request.path == "/healthz") return text_response("ok");
  if (request.path == "/readyz") {
    std::string reasons;
    for (const std::string& each : obstacles(probes))
      reasons += (reasons.empty() ? "" : "; ") + each;
    if (reasons.empty()) return text_response("ready");
    return error_response(request, {ErrorCode::unavailable, reasons});
  }
  if (!from_operator(request))
    return refusal(request, 404, "not-found", "there is no such address");
  if (request.path == "/diagnostics") return json_response(json::serialize(diagnostics(probes)));
  return response_of("text/plain; version=0.0.4; charset=utf-8",
                     probes.site.metrics.render() + probes.site.farm_watch.metrics());
}

}  // namespace

bool Probes::serves(const net::Request& request) {
  const std::string& path = request.path;
  return path == "/healthz" || path == "/readyz" || path == "/metrics" || path == "/diagnostics";
}

asio::awaitable<net::Answer> Probes::handle(const net::Request& request) const {
  if (request.path == "/readyz" && !draining) co_await site.orders.refresh();
  net::Response response = answer_probe(*this, request);
  add_security_headers(response);
  co_return response;
}

json::object Probes::health() const {
  const auto reasons = obstacles(*this);
  const Config& config = site.config;
  const Orders& orders = site.orders.latest();
  const auto given = [](bool condition, auto value) {
    return condition ? json::value(value) : nullptr;
  };
  return {
      {"obstacles", json::array(reasons.begin(), reasons.end())},
      {"version", build_info().version},
      {"started_at", started_at},
      {"live_tables", site.lobby.size()},
      {"open_reports", orders.open_reports},
      {"backup_due_at", given(config.backup.keep > 0, DailyBackups::next_due(orders.backed_up_at))},
      {"free_bytes", free_bytes(config.data)},
      {"certificate_ends_at", given(!config.certificate.chain.empty(), certificate.ends_at())}};
}

std::optional<std::string_view> Probes::database_fault() const {
  // While nobody moves no commit fails, yet no newcomer could be stored.
  constexpr std::uintmax_t few_pages = 64 << 10;
  if (site.config.database.empty() && free_bytes(site.config.data) < few_pages)
    return "its disk is full";
  if (!site.orders.database_up()) return "it does not answer";
  if (!draining && !site.store.available())
    return "it stores no moves, or gives this server no lease";
  return std::nullopt;
}

}  // namespace sixfold::server
