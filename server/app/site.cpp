#include "server/app/site.hpp"

#include "server/app/admin/expiry.hpp"
#include "server/eventlog/old_rows.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/http/files.hpp"
#include "server/rest/routes.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {

Site::Site(const Config& chosen, const AiSettings& ai_settings, gpu::Farm& eval_farm,
           Loop& main_loop, Metrics& counts, std::string database_address)
    : config(chosen),
      ai(ai_settings),
      farm(eval_farm),
      loop(main_loop),
      metrics(counts),
      database(std::move(database_address)) {
  add_observers();
  add_routes();
  watch_gauges();
}

void Site::add_observers() {
  directory.add_follower(audience);
  directory.add_follower(chances);
  directory.add_observer(lobby);
  directory.add_observer(lobby_sync);
  directory.add_observer(ai_seats);
  directory.add_follower(hints);
  directory.add_observer(settler);
  directory.add_observer(conductor);
  directory.add_follower(turns);
  directory.add_observer(reminders);
  moderation.on_block([this](const Account& blocker, const std::string& other_id) {
    seeks.block(blocker.id, other_id);
    tables.separate(blocker, other_id);
  });
}

void Site::add_routes() {
  add_client_files(router, config.web);
  add_set_files(router, config.pieces, config.models);
  sockets.add_route(router);
  lichess::add_user_routes(router, accounts, sessions, players, lobby, tables);
  lichess::add_challenge_routes(router, metrics, streams, tables, lobby, seeks, players);
  lichess::add_play_routes(router, metrics, streams, tables, chat, players);
  lichess::add_analysis_route(router, analyses, tables);
  rest::add_account_routes(router, accounts, sessions, exports);
  rest::add_community_routes(router, moderation, groups);
  rest::add_game_routes(router, players, results, records, reviews, config.rules);
  rest::add_admin_routes(router, staff);
  rest::add_people_routes(router, people, progress, push);
  rest::add_puzzle_routes(router, puzzles, own_puzzles);
  rest::add_site_routes(router, settings, previews);
  rest::add_tournament_routes(router, tournaments, tournament_lists, tournament_records);
}

void Site::watch_gauges() {
  metrics.watch("sockets", [this] { return sockets.size(); });
  metrics.watch("live_tables", [this] { return lobby.size(); });
  metrics.watch("owned_tables", [this] { return directory.owned(); });
  metrics.watch("thinking_seats", [this] { return ai_seats.to_move(); });
  metrics.watch("seekers", [this] { return seeks.size(); });
  metrics.watch("tournaments", [this] { return conductor.size(); });
  metrics.watch("nodes", [this] { return relay.size(); });

  using Queue = db::Queue;
  const auto watch_queue = [this](std::string_view name, std::function<double()> length) {
    metrics.watch("queue_length", std::move(length), {name});
  };
  watch_queue("commit", [this] { return store.waiting(); });
  watch_queue("tables", [this] { return store.waiting_reads(); });
  watch_queue("accounts",
              [this] { return pool.waiting(Queue::accounts) + pool.waiting(Queue::ordered); });
  watch_queue("results", [this] { return pool.waiting(Queue::results); });
  watch_queue("downloads", [this] { return pool.waiting(Queue::downloads); });
}

void Site::start() {
  // No clock runs until every table has been read.
  directory.set_available(false, now());
  for (StoredTable& table : store.take_orphans()) directory.adopt(std::move(table));
  lobby_sync.load(db::Connection(database));
  store.start({.availability =
                   [this](bool available, Time since) {
                     if (handing_over_) return;
                     sockets.set_available(available);
                     directory.set_available(available, since);
                     if (available) maintenance.prompt();
                     dismiss_if_cut_off();
                   },
               .lapse =
                   [this] {
                     directory.abandon_all();
                     sessions.dismiss();
                   }});
  directory.set_available(true, now());
  maintenance.prompt();
  orders.start();
  conductor.start();
  spawn(loop, eventlog::convert_old_rows(pool));
  spawn(loop, admin::keep_expiring(pool, metrics, config.expiry));
}

bool Site::cut_off() {
  return !store.available() && !relay.alone() &&
         now() - store.heartbeat().last_answer() > config.node.lease;
}

void Site::dismiss_if_cut_off() {
  constexpr Millis interval = 250;
  if (cut_off()) {
    dismissed_ = true;
    sessions.dismiss();
  } else if (store.available() && std::exchange(dismissed_, false)) {
    audience.expect_players();
  }
  if (!store.available()) cut_off_check_.start(interval, [this] { dismiss_if_cut_off(); });
}

void Site::hand_over() {
  handing_over_ = true;
  log::info("stopping", {{"tables", std::to_string(directory.owned())}});
  store.heartbeat().stop_serving();
  relay.stop();
  directory.set_available(false, now());
  sockets.stop();
  sessions.dismiss();

  Timer deadline(loop);
  deadline.start(config.node.drain, [] {});
  loop.run_until([&] { return !deadline.pending() || store.idle(); });
  spawn(loop, store.heartbeat().end_lease());
  loop.run_until([&] {
    return !deadline.pending() || (store.heartbeat().lease_ended() && sockets.size() == 0);
  });
}

}  // namespace sixfold::server
