#include "server/tables/game_records.hpp"

#include "engine-core/game/chess_game.hpp"
#include "engine-core/game/records/game_file.hpp"
#include "server/hosting/store/stored_event.hpp"
#include "server/seats/reviews.hpp"
#include "server/tables/table_record.hpp"

namespace sixfold::server {
namespace {

bool plays_chess(const Table& table) {
  return table.game().setup().rules.family == game::Family::chess;
}

}  // namespace

Awaitable<std::string> GameRecords::game_file(const Caller& caller, TableId id) {
  CO_TRY_ASSIGN(const Table table, co_await load(caller, id));
  co_return records::write_game(table.game());
}

Awaitable<std::string> GameRecords::pgn(const Caller& caller, TableId id) {
  CO_TRY_ASSIGN(const Table table, co_await load(caller, id));
  if (plays_chess(table)) co_return table_pgn(table);
  co_return refuse(ErrorCode::not_found, "only chess games have PGN: ask for game.json");
}

Awaitable<std::string> GameRecords::pgn_of_games(const Caller& caller, std::vector<TableId> ids) {
  CO_TRY(downloads_.count(caller));
  std::string text;
  // A game at a time, so that other people's downloads come in between.
  for (const TableId& id : ids) {
    const auto write = [&](db::Connection& db) { return table_pgn(sql::replay(db, id).value()); };
    CO_TRY_ASSIGN(const std::string game, co_await pool_.run(db::Queue::downloads, write));
    text += game;
  }
  co_return text;
}

Awaitable<std::string> GameRecords::review(const Caller& caller, TableId id) {
  CO_TRY_ASSIGN(const Table table, co_await load(caller, id));
  if (!plays_chess(table)) co_return refuse(ErrorCode::not_found, "only chess games have a review");
  if (table.live())
    co_return refuse(ErrorCode::still_playing, "a game is reviewed once it is over");
  co_return co_await reviews_.ask(game::chess_history(table.game()));
}

Awaitable<Table> GameRecords::load(const Caller& caller, TableId id) {
  CO_TRY(downloads_.count(caller));
  CO_TRY_ASSIGN(auto table,
                co_await pool_.run(db::Queue::downloads, std::bind_back(sql::replay, id)));
  if (!table) co_return no_such("table");
  co_return *std::move(table);
}

}  // namespace sixfold::server
