#include "server/app/serve.hpp"

#include <cstdio>

#include <boost/scope/scope_exit.hpp>
#include <sys/resource.h>
#include <unistd.h>

#include "server/accounts/account_changes.hpp"
#include "server/accounts/accounts.hpp"
#include "server/accounts/api_tokens.hpp"
#include "server/accounts/online.hpp"
#include "server/app/admin/expiry.hpp"
#include "server/app/ai_setup.hpp"
#include "server/app/build_info.hpp"
#include "server/app/data_folder.hpp"
#include "server/app/operations.hpp"
#include "server/chat/chat.hpp"
#include "server/db/pool.hpp"
#include "server/db/private_postgres.hpp"
#include "server/exports/account_export.hpp"
#include "server/groups/groups.hpp"
#include "server/hosting/maintenance.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/hosting/store/store.hpp"
#include "server/http/file_routes.hpp"
#include "server/lichess/routes.hpp"
#include "server/lobby/lobby_feed.hpp"
#include "server/lobby/seeks.hpp"
#include "server/moderation/moderation.hpp"
#include "server/net/listener.hpp"
#include "server/ratings/players.hpp"
#include "server/ratings/ratings.hpp"
#include "server/ratings/settler.hpp"
#include "server/rest/routes.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/log.hpp"
#include "server/seats/ai_seats.hpp"
#include "server/seats/analyses.hpp"
#include "server/seats/farm_watch.hpp"
#include "server/seats/hints.hpp"
#include "server/seats/reviews.hpp"
#include "server/tables/game_records.hpp"
#include "server/ws/sockets.hpp"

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

net::Listener listen_with_tls(Loop& loop, const Config& config) {
  const auto files = config.certificate.chain.empty()
                         ? net::self_signed_certificate(config.data, config.tls_host)
                         : config.certificate;
  try {
    return {loop, config.tls_host, config.tls_port.value_or(Config::usual_tls_port), files};
  } catch (const net::PortInUse&) {
    if (config.tls_port) throw;
    log::warning("the usual TLS port is in use; taking a free one");
    return {loop, config.tls_host, 0, files};
  }
}

std::vector<std::string> proxies(const Config& config) {
  if (config.behind_proxy && config.proxies.empty()) return {"127.0.0.1", "::1"};
  return config.proxies;
}

/// The usual soft limit of 1024 files would also be the limit of players.
void allow_many_sockets() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void watch_gauges(Metrics& metrics, const Sockets& clients, const Lobby& lobby, const Seeks& seeks,
                  const Directory& directory, Store& store, const AiSeats& seats,
                  const db::Pool& pool) {
  using enum Metrics::Gauge;
  const auto watch = [&](Metrics::Gauge gauge, auto read, Metrics::Labels labels = {}) {
    metrics.watch(gauge, [read] { return static_cast<double>(read()); }, labels);
  };
  watch(sockets, [&] { return clients.size(); });
  watch(live_tables, [&] { return lobby.size(); });
  watch(owned_tables, [&] { return directory.owned(); });
  watch(thinking_seats, [&] { return seats.to_move(); });
  watch(seekers, [&] { return seeks.size(); });
  watch(nodes, [&] { return store.relay().size(); });
  watch(queue_length, [&] { return store.waiting(); }, {"commit"});
  watch(queue_length, [&] { return store.waiting_reads(); }, {"tables"});
  watch(queue_length,
        [&] { return pool.waiting(db::Queue::accounts) + pool.waiting(db::Queue::ordered); },
        {"accounts"});
  watch(queue_length, [&] { return pool.waiting(db::Queue::results); }, {"results"});
  watch(queue_length, [&] { return pool.waiting(db::Queue::downloads); }, {"downloads"});
}

OrderWatch::Actions operator_actions(Directory& directory, Sessions& sessions, Sockets& sockets) {
  return {.end_table =
              [&](const TableId& id) {
                if (!directory.owns(id) && !directory.stopped(id)) return;
                directory.send(id, {.body = command::End{}});
              },
          .end_sessions = [&](const std::string& id) { sessions.close(id); },
          .announce = [&](const auto& text) { sockets.announce(text); }};
}

/// Leaves the tables to the other nodes, or to the next start, and sends the clients after them.
/// Nothing is lost if this is cut short: a command without an ack is sent again.
void hand_over(Loop& loop, Directory& directory, Sessions& sessions, Sockets& sockets, Store& store,
               Millis longest_wait) {
  const std::size_t tables = directory.owned();
  log::info("stopping", {{"tables", std::to_string(tables)}});
  alarm(longest_stop_seconds + longest_wait / 1000);
  store.stop_serving();
  store.relay().stop();
  directory.set_available(false, now());
  sockets.stop();
  sessions.dismiss();

  Timer patience(loop);
  patience.start(longest_wait, [] {});
  loop.run_until([&] { return !patience.pending() || store.idle(); });
  spawn(loop, store.end_lease());
  loop.run_until(
      [&] { return !patience.pending() || (store.lease_ended() && sockets.size() == 0); });
}

}  // namespace

void serve(const Config& config) {
  allow_many_sockets();

  // What can be refused quickly comes before the database, which takes a moment to start.
  const AiSettings ai = load_ai_settings(config);
  const std::vector<OfferedEngine> offered = offered_engines(config);
  const auto farm = start_farm(config.farm);
  const File data_lock = claim_data_folder(config.data);
  Loop loop;
  net::Listener plain(loop, config.host, config.port, std::nullopt);
  net::Listener secure = listen_with_tls(loop, config);

  std::optional<PrivatePostgres> postgres;
  if (config.database.empty()) postgres.emplace(loop, config.data);
  Metrics metrics;
  const std::string database = postgres ? postgres->address() : config.database;
  db::Pool pool(loop, metrics, database);
  Store store(loop, metrics, pool, database,
              {config.node.name, build_info().version, config.node.lease});
  Relay& relay = store.relay();

  Sessions sessions(loop, pool, relay);
  Online online(loop, pool);
  DownloadLimit downloads(config.rate_scale);
  Moderation moderation(pool, config.rate_scale);
  Settler settler(loop, pool);
  Ratings ratings(pool, settler, downloads);
  Results results(pool, settler);
  Players players(pool);
  Groups groups(pool);
  ApiTokens tokens(pool);
  AccountExport exports(pool, downloads, {tokens, moderation, groups, results}, config.rate_scale);

  Directory directory(loop, store, relay, metrics);
  Maintenance maintenance(loop, store, directory);
  Lobby lobby({.tables = config.max_tables,
               .ai_tables = config.max_ai_tables.value_or(Quotas::usual_max_ai_tables),
               .rate_scale = config.rate_scale});
  LobbySync lobby_sync(loop, relay, pool, directory, lobby);
  LobbyFeed lobby_feed(loop, lobby, config.rate_scale);
  Audience audience(loop, relay, directory);
  Tables tables(relay, directory, audience, lobby, lobby_sync, moderation,
                {config.rules, offered, config.rate_scale});
  Seeks seeks(loop, relay, metrics, lobby, moderation, ratings);
  Chat chat(relay, pool, tables, config.rate_scale);
  Engines engines(loop, metrics, ai, *farm);
  AiSeats ai_seats(loop, directory, engines, ai);
  Hints hints(directory, engines, offered, *ai.opening_names, config.rate_scale);
  Analyses analyses(engines, *ai.opening_names, config.max_analyses, config.rate_scale);
  Reviews reviews(loop, *farm);
  FarmWatch farm_watch(loop, *farm);
  directory.add_follower(audience);
  directory.add_observer(lobby);
  directory.add_observer(lobby_sync);
  directory.add_observer(ai_seats);
  directory.add_follower(hints);
  directory.add_observer(settler);
  moderation.on_block([&](const Account& blocker, const std::string& other_id) {
    seeks.block(blocker.id, other_id);
    tables.separate(blocker, other_id);
  });
  AccountChanges changes(loop, pool, relay, directory,
                         {.settle = [&] { return settler.catch_up(); },
                          .blocks_of = std::bind_front(&Moderation::blocks_of, &moderation),
                          .announce =
                              [&](const std::string& was, const Account& account) {
                                audience.change_account(was, account);
                                chat.change_account(was, account);
                              }});
  Accounts accounts(loop, metrics, pool, sessions, changes,
                    {.require_no_table = std::bind_front(&Tables::require_no_table, &tables),
                     .cancel_seek = std::bind_front(&Seeks::forget, &seeks),
                     .settle_games = [&] { return settler.catch_up(); }},
                    config.rate_scale);
  GameRecords records(pool, downloads, reviews);

  Sockets sockets(loop, metrics, {sessions, tables, lobby_feed, seeks, chat, hints},
                  config.rate_scale);
  lichess::Streams streams{loop, sessions, online};
  StaticFiles client(config.web);
  const SetFiles sets(config.pieces, config.models);
  Router router(std::bind_front(&Sessions::find, &sessions), config.rate_scale);
  add_file_routes(router, client, sets);
  sockets.add_route(router);
  lichess::add_user_routes(router, accounts, sessions, players, lobby, tables);
  lichess::add_challenge_routes(router, metrics, streams, tables, lobby, seeks, players);
  lichess::add_play_routes(router, metrics, streams, tables, chat, players);
  lichess::add_analysis_route(router, analyses, tables);
  rest::add_account_routes(router, accounts, sessions, tokens, exports);
  rest::add_moderation_routes(router, moderation);
  rest::add_group_routes(router, groups);
  rest::add_game_routes(router, players, ratings, results, records, config.rules);
  watch_gauges(metrics, sockets, lobby, seeks, directory, store, ai_seats, pool);
  OrderWatch orders(loop, pool, database, operator_actions(directory, sessions, sockets));
  Operations operations(loop, metrics, config, orders, secure, farm_watch,
                        [&] { return store.available(); });

  // Jobs refer to what stands above.
  const boost::scope::scope_exit stop_pool([&] { pool.stop(); });

  // No clock runs until every table has been read.
  directory.set_available(false, now());
  for (const StoredTable& table : store.take_orphans()) directory.adopt(table);
  lobby_sync.load(db::Connection(database));
  store.start({.availability =
                   [&](bool available, Time since) {
                     if (operations.stopping()) return;
                     sockets.set_available(available);
                     directory.set_available(available, since);
                     if (available) maintenance.prompt();
                   },
               .lapse =
                   [&] {
                     directory.abandon_all();
                     sessions.dismiss();
                   }});
  directory.set_available(true, now());
  maintenance.prompt();

  const auto admission = std::make_shared<net::Admission>(proxies(config), config.rate_scale);
  metrics.watch(Metrics::Gauge::connections,
                [admission] { return static_cast<double>(admission->open_connections()); });
  net::on_slow_reader(loop, [&] { metrics.count(Metrics::Counter::overflows, {"outbox"}); });
  const net::RequestHandler site = std::bind_front(&Router::handle, &router);
  plain.start(admission, std::bind_front(&Operations::handle, &operations, site));
  secure.start(admission, std::bind_front(&Operations::handle, &operations, site));

  orders.start();
  spawn(loop, admin::keep_expiring(pool, metrics, config.expiry));
  operations.start();
  log::info("serving", {{"data", config.data},
                        {"node", std::to_string(relay.self())},
                        {"live_tables", std::to_string(lobby.size())}});
  std::printf("Sixfold is ready at %s\nWith TLS: %s\n", plain.url().c_str(), secure.url().c_str());
  std::fflush(stdout);
  loop.run_until([&] { return operations.stopping(); });
  hand_over(loop, directory, sessions, sockets, store, config.node.drain);
}

}  // namespace sixfold::server
