#pragma once

#include "server/accounts/account_changes.hpp"
#include "server/accounts/accounts.hpp"
#include "server/accounts/online.hpp"
#include "server/app/ai_setup.hpp"
#include "server/app/backups.hpp"
#include "server/app/build_info.hpp"
#include "server/app/order_watch.hpp"
#include "server/chat/chat.hpp"
#include "server/db/pool.hpp"
#include "server/exports/account_export.hpp"
#include "server/groups/groups.hpp"
#include "server/hosting/balancer.hpp"
#include "server/hosting/maintenance.hpp"
#include "server/hosting/mirror_feed.hpp"
#include "server/hosting/store/store.hpp"
#include "server/lichess/routes.hpp"
#include "server/lobby/lobby_feed.hpp"
#include "server/lobby/seeks.hpp"
#include "server/lobby/turns.hpp"
#include "server/moderation/moderation.hpp"
#include "server/people/people.hpp"
#include "server/people/presence.hpp"
#include "server/previews/previews.hpp"
#include "server/push/reminders.hpp"
#include "server/puzzles/own_puzzles.hpp"
#include "server/puzzles/puzzles.hpp"
#include "server/ratings/players.hpp"
#include "server/ratings/progress.hpp"
#include "server/ratings/results.hpp"
#include "server/ratings/settler.hpp"
#include "server/seats/ai_seats.hpp"
#include "server/seats/analyses.hpp"
#include "server/seats/farm_watch.hpp"
#include "server/seats/hints.hpp"
#include "server/seats/live_chances.hpp"
#include "server/seats/reviews.hpp"
#include "server/settings/site_settings.hpp"
#include "server/staff/staff.hpp"
#include "server/tables/game_records.hpp"
#include "server/tournaments/conductor.hpp"
#include "server/tournaments/tournament_feed.hpp"
#include "server/tournaments/tournament_lists.hpp"
#include "server/tournaments/tournament_records.hpp"
#include "server/tournaments/tournaments.hpp"
#include "server/ws/sockets.hpp"

namespace sixfold::server {

/// One node's features and adapters, each made from those above it. Nothing but `serve` sees it.
struct Site {
  Site(const Config& chosen, const AiSettings& ai_settings, gpu::Farm& eval_farm, Loop& main_loop,
       Metrics& counts, std::string database_address);

  /// Jobs on other threads refer to the features, so they end first.
  ~Site() {
    pool.stop();
    replicas.stop();
  }

  /// Restores the tables that have no owner, and lets their clocks run.
  void start();

  /// Leaves the tables to the other nodes, or to the next start, and sends the clients after them.
  /// Nothing is lost if this is cut short: a command without an ack is sent again.
  void hand_over();

  /// Whether other nodes may have taken this one's tables while the database is silent. Its
  /// clients' clocks may then be running, so they have to try another node.
  [[nodiscard]] bool cut_off();

  const Config& config;
  const AiSettings& ai;
  gpu::Farm& farm;
  Loop& loop;
  Metrics& metrics;
  std::string database;  ///< Its address.

  // Hosting.
  db::Pool pool{loop, metrics, database};
  Store store{loop,
              metrics,
              pool,
              database,
              {config.node.name, build_info().version, config.node.lease},
              config.writers};
  Relay& relay = store.relay();
  Directory directory{loop, store, relay, metrics};
  MirrorFeed mirror_feed{relay, directory};
  Maintenance maintenance{loop, store, directory};
  Balancer balancer{loop, store, directory};
  Audience audience{loop, relay, directory};

  // People and their results.
  Sessions sessions{loop, pool, relay};
  SiteSettings settings{pool, database, sessions};
  PasswordHasher hasher{loop, metrics};
  Online online{loop, pool};
  PresenceList presence{relay};
  DownloadLimit downloads{config.rate_scale};
  Moderation moderation{pool, config.rate_scale};
  Groups groups{pool};
  Settler settler{loop, pool};
  Results results{pool, settler, downloads};
  Players players{pool, settler, downloads};
  Progress progress{pool, downloads, config.rules};
  People people{pool, presence, downloads};
  TournamentLists tournament_lists{pool};
  AccountExport exports{pool,
                        downloads,
                        {sessions, moderation, groups, results, tournament_lists},
                        config.rate_scale};

  // Play.
  std::vector<OfferedEngine> offered = offered_engines(config);
  Lobby lobby{{.tables = config.max_tables,
               .ai_tables = config.max_ai_tables.value_or(Quotas::usual_max_ai_tables),
               .rate_scale = config.rate_scale}};
  LobbySync lobby_sync{loop, relay, pool, directory, lobby};
  LobbyFeed lobby_feed{loop, lobby};
  Turns turns{loop, directory, lobby};
  Engines engines{loop, metrics, ai, farm};
  LiveChances chances{loop, metrics, directory, audience, engines.runner()};
  Tables tables{relay, directory,  audience,   chances,
                lobby, lobby_sync, moderation, {config.rules, offered, config.rate_scale}};
  Seeks seeks{loop, relay, metrics, lobby, moderation, players};
  Chat chat{relay, pool, tables, config.rate_scale};

  // What the engines do at and after a table.
  AiSeats ai_seats{loop, directory, engines, ai};
  Advice advice{lobby, *ai.opening_names};
  Hints hints{directory, engines, offered, advice, config.rate_scale};
  Analyses analyses{engines, advice, config.max_analyses, config.rate_scale};
  Reviews reviews{loop, metrics, pool, downloads, farm, engines.runner(), ai, config.rate_scale};
  GameRecords records{pool, downloads};
  FarmWatch farm_watch{loop, farm};

  // What brings people to the site.
  Puzzles puzzles{pool, config.rate_scale};
  OwnPuzzles own_puzzles{loop, pool, engines.runner(), config.rate_scale};
  Push push{loop, metrics, pool, config.push_services, config.rate_scale};
  Reminders reminders{loop, directory, audience, push};
  Previews previews{pool, downloads, {settings, lobby, records, config.rules, [this] {
                                        return store.available();
                                      }}};

  // Tournaments.
  Replicas replicas{loop, pool, relay};
  Conductor conductor{loop, pool, relay, directory, lobby, replicas};
  Tournaments tournaments{pool,
                          {replicas, directory, lobby.quotas(), moderation, players},
                          config.rules,
                          config.rate_scale};
  TournamentFeed tournament_feed{loop, replicas, lobby.quotas()};
  TournamentRecords tournament_records{replicas, records, downloads};

  // Changes to an account reach into most of the above.
  AccountChanges changes{loop,
                         pool,
                         relay,
                         directory,
                         {.settle = [this] { return settler.catch_up(); },
                          .blocks_of = std::bind_front(&Moderation::blocks_of, &moderation),
                          .announce =
                              [this](const std::string& was, const Account& account) {
                                audience.change_account(was, account);
                                chat.change_account(was, account);
                                replicas.change_account(was);
                              }}};
  Accounts accounts{pool,
                    hasher,
                    sessions,
                    changes,
                    {.admit_newcomer = std::bind_front(&SiteSettings::admit_newcomer, &settings),
                     .require_no_table = std::bind_front(&Tables::require_no_table, &tables),
                     .cancel_seek = std::bind_front(&Seeks::forget, &seeks),
                     .settle_games = [this] { return settler.catch_up(); }},
                    config.rate_scale};

  // Adapters.
  Sockets sockets{
      loop,
      metrics,
      {sessions, tables, lobby_feed, seeks, chat, hints, tournament_feed, turns, presence},
      config.rate_scale};
  lichess::Streams streams{loop, sessions, online};
  Router router{sessions, config.rate_scale};

  // Running the site.
  DailyBackups backups{config, database, metrics, relay};
  OrderWatch orders{loop, pool, database, {directory, sessions, sockets, chat, settings, backups}};
  Staff staff{pool, hasher, presence, [this] { return orders.refresh(); }};

 private:
  void add_observers();
  void add_routes();
  void watch_gauges();
  void dismiss_if_cut_off();

  Timer cut_off_check_{loop};
  bool dismissed_ = false;
  bool handing_over_ = false;
};

}  // namespace sixfold::server
