#include "server/app/serve.hpp"

#include <cstdio>

#include <sys/resource.h>
#include <unistd.h>

#include "server/accounts/one_time_links.hpp"
#include "server/app/operations.hpp"
#include "server/app/site.hpp"
#include "server/db/private_postgres.hpp"
#include "server/net/listener.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

/// A thread that is stuck in a hung database cannot be joined. SIGALRM then ends the process.
constexpr unsigned longest_stop_seconds = 20;

/// The lock lasts as long as the file, and no longer than the process.
File claim_data_folder(const std::string& folder) {
  File lock = open_data_lock(folder);
  if (!lock.try_lock()) {
    throw SetupError("another Sixfold server is using the data folder " + folder +
                     ". Stop it, or choose another folder with --data");
  }
  return lock;
}

net::Listener listen_with_tls(net::IoPool& threads, const Config& config) {
  const auto files = config.certificate.chain.empty()
                         ? net::self_signed_certificate(config.data, config.tls_host)
                         : config.certificate;
  try {
    return {threads, config.tls_host, config.tls_port.value_or(Config::usual_tls_port), files};
  } catch (const net::PortInUse&) {
    if (config.tls_port) throw;
    log::warning("the usual TLS port is in use; taking a free one");
    return {threads, config.tls_host, 0, files};
  }
}

std::vector<std::string> proxies(const Config& config) {
  std::vector<std::string> all = config.proxies;
  if (config.behind_proxy && all.empty()) all = {"127.0.0.1", "::1"};
  // One address has too few ports for a large site's sockets, so the Nginx site also uses these.
  if (std::ranges::contains(all, "127.0.0.1"))
    all.insert(all.end(), {"127.6.0.1", "127.6.0.2", "127.6.0.3", "127.6.0.4"});
  return all;
}

/// A database that has no room for one still serves its games.
std::optional<OneTimeLink> first_admin_link(const std::string& database) try {
  db::Connection connection(database);
  return sql::new_first_admin_link(connection);
} catch (const db::Failure& error) {
  log::warning("could not make a link for the first admin", {{"cause", error.what()}});
  return std::nullopt;
}

/// The usual soft limit of 1024 files would also be the limit of players.
void allow_many_sockets() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

void serve(const Config& config) {
  allow_many_sockets();

  // What can be refused quickly comes before the database, which takes a moment to start.
  const AiSettings ai = load_ai_settings(config);
  const auto farm = start_farm(load_farm_options(config));
  const File data_lock = claim_data_folder(config.data);
  Loop loop;
  net::IoPool threads(loop, config.io_threads);
  net::Listener plain(threads, config.host, config.port, std::nullopt);
  net::Listener secure = listen_with_tls(threads, config);

  std::optional<PrivatePostgres> postgres;
  if (config.database.empty()) postgres.emplace(loop, config.data);
  Metrics metrics;
  const std::string database = postgres ? postgres->address() : config.database;
  back_up_before_migration(config, database);
  Site site(config, ai, *farm, loop, metrics, database);
  Operations operations(site, secure);
  site.start();

  const auto admission = std::make_shared<net::Admission>(proxies(config), config.rate_scale);
  metrics.watch("connections", [admission] { return admission->open_connections(); });
  const auto serving = threads.start([&] { metrics.count("overflows_total", {"outbox"}); });
  const auto handle = std::bind_front(&Operations::handle, &operations);
  plain.start(admission, handle);
  secure.start(admission, handle);

  operations.start();
  log::info("serving", {{"data", config.data},
                        {"node", std::to_string(site.relay.self())},
                        {"live_tables", std::to_string(site.lobby.size())}});
  const auto link = first_admin_link(database);
  std::printf("Sixfold is ready at %s\nWith TLS: %s\n", plain.url().c_str(), secure.url().c_str());
  if (link) {
    std::printf("To become its admin, open this link once: %s%s\n", plain.url().c_str(),
                link->path.c_str());
  }
  std::fflush(stdout);
  loop.run_until([&] { return operations.stopping(); });

  alarm(longest_stop_seconds + config.node.drain / 1000);
  site.hand_over();
}

}  // namespace sixfold::server
