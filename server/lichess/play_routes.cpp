// What a player does in a game. Bots and people have the same requests under two prefixes.
#include <algorithm>
#include <format>
#include <limits>

#include "server/chat/chat.hpp"
#include "server/lichess/form.hpp"
#include "server/lichess/streams.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::lichess {
namespace {

constexpr std::size_t digest_length = 16;

struct OwnGame {
  const Table& table;
  Side side;
};

/// The path's game, which must have started with the caller in a seat.
Awaitable<OwnGame> read_game(const Call& call, Tables& tables) {
  CO_TRY(require_fitting_account(call));
  CO_TRY_ASSIGN(const Table* table, co_await tables.read(call.caller, call.path.at("id")));
  const Seat* seat = table->seat_of(call.account());
  if (seat == nullptr || !table->started()) co_return no_such("game of yours");
  co_return OwnGame{*table, seat->side};
}

/// As on Lichess, to offer a draw that can be claimed is to claim it.
CommandBody draw_command(const Table& table) {
  if (table.game().claim()) return command::Claim{table.seq()};
  return command::MakeOffer{table.seq(), Offer::stop};
}

/// Whether `text` is the action that this side has made as the game's step at `index`.
bool was_played(const game::Game& game, Side side, std::size_t index, const std::string& text) {
  const auto steps = game.steps();
  if (index >= steps.size() || steps[index].side != side || steps[index].ruling) return false;
  if (steps[index].action == text) return true;
  const auto earlier = game.clone();
  while (earlier->steps().size() > index) earlier->undo();
  return earlier->check(text) == steps[index];
}

/// Whether the request is the repeat of one that has been carried out. Without a `ply` it is so if
/// it names the side's last action and cannot be played now.
bool is_repeat(const Table& table, Side side, const std::string& text, std::optional<int> ply) {
  const game::Game& game = table.game();
  if (ply) return was_played(game, side, *ply, text);
  if (table.live() && game.turn() == side && game.check(text)) return false;
  const auto steps = game.steps();
  for (std::size_t i = steps.size(); i-- > 0;) {
    if (steps[i].side == side && !steps[i].ruling) return was_played(game, side, i, text);
  }
  return false;
}

/// Whether the action is legal, and leaves a game that can still be drawn.
bool game_goes_on_after(const Table& table, const std::string& text) {
  const auto later = table.game().clone();
  return later->play(text) && !later->outcome();
}

Reply make_move(const Call& call, Tables& tables) {
  Form form(call.request);
  const bool offering = form.flag("offeringDraw");
  const auto ply = form.integer("ply", 0, std::numeric_limits<int>::max());
  CO_TRY(form.check());
  const std::string& text = call.path.at("move");
  const TableId& id = call.path.at("id");

  CO_TRY_ASSIGN(const OwnGame own, co_await read_game(call, tables));
  if (is_repeat(own.table, own.side, text, ply)) co_return ok();
  if (const auto at = std::ssize(listed_steps(own.table)); ply && *ply != at) {
    co_return refuse(ErrorCode::stale, std::format("the game is at ply {}, not {}", at, *ply));
  }
  const Seq seq = own.table.position_seq();
  const command::Act act{seq, text};

  // A move turns down an offer that stands, so an agreement must come before it.
  if (offering && !own.table.agreed(Offer::stop).empty() && own.table.game().turn() == own.side &&
      game_goes_on_after(own.table, text)) {
    const command::MakeOffer agreement{own.table.seq(), Offer::stop};
    if (const auto agreed = co_await tables.execute(call.caller, id, agreement)) {
      CO_TRY_ASSIGN(const Table* table, co_await tables.reread(id));
      if (!table->live()) co_return ok();
    }
  }

  // Two copies that are under way at once get one name, so the table takes the second for a resend.
  const std::string name = std::format("move-{}-{}", seq, digest_text(text, digest_length));
  CO_TRY(co_await tables.execute(call.caller, id, act, name));
  if (offering) {
    CO_TRY_ASSIGN(const Table* table, co_await tables.reread(id));
    // The move stands, whatever becomes of the offer.
    std::ignore = co_await tables.execute(call.caller, id, draw_command(*table));
  }
  co_return ok();
}

Reply answer_offer(const Call& call, Tables& tables, Offer offer) {
  CO_TRY_ASSIGN(const bool wanted, read_flag("accept", call.path.at("accept")));
  CO_TRY_ASSIGN(const OwnGame own, co_await read_game(call, tables));
  CommandBody body = command::MakeOffer{own.table.seq(), offer};
  if (offer == Offer::stop) body = draw_command(own.table);
  if (!wanted) body = command::RejectOffer{offer};
  co_return co_await send_command(call, tables, body);
}

Reply answer_draw(const Call& call, Tables& tables) {
  return answer_offer(call, tables, Offer::stop);
}

Reply answer_takeback(const Call& call, Tables& tables) {
  return answer_offer(call, tables, Offer::take_back);
}

Reply resign(const Call& call, Tables& tables) {
  CO_TRY_ASSIGN(const OwnGame own, co_await read_game(call, tables));
  const std::string ruling = "resign:" + std::to_string(own.side);
  if (std::ranges::contains(own.table.game().steps(), ruling, &game::Step::action)) co_return ok();
  co_return co_await send_command(call, tables, command::Resign());
}

Reply abort_game(const Call& call, Tables& tables) {
  CO_TRY_ASSIGN(const OwnGame own, co_await read_game(call, tables));
  if (own.table.status() == Status::closed) co_return ok();
  co_return co_await send_command(call, tables, command::Abort());
}

Reply claim_victory(const Call& call, Tables& tables) {
  CO_TRY_ASSIGN(const OwnGame own, co_await read_game(call, tables));
  // In a rated game the server has made the claim by itself.
  const auto outcome = own.table.game().outcome();
  const bool abandoned = outcome && outcome->reason == game::EndReason::abandonment;
  if (abandoned && outcome->places.at(own.side - 1) == 1) co_return ok();
  co_return co_await send_command(call, tables, command::ClaimAbsence());
}

Reply claim_draw(const Call& call, Tables& tables) {
  CO_TRY_ASSIGN(const OwnGame own, co_await read_game(call, tables));
  CommandBody body = command::ClaimAbsence{.draw = true};
  if (own.table.game().claim()) body = command::Claim{own.table.seq()};
  co_return co_await send_command(call, tables, body);
}

Reply stream_game(const Call& call, Streams& streams, Tables& tables, Chat& chat,
                  Players& players) {
  CO_TRY_ASSIGN(const OwnGame own, co_await read_game(call, tables));
  CO_TRY_ASSIGN(auto rated, co_await players.find(accounts_at(own.table)));
  co_return game_stream(call, streams, tables, chat, std::move(rated));
}

ChatId chat_of(const Call& call, std::string_view room) {
  return {room == "team" ? ChatId::Kind::team : ChatId::Kind::table, call.path.at("id")};
}

Reply say(const Call& call, Tables& tables, Chat& chat) {
  Form form(call.request);
  const std::string_view room = form.choice("room", {"player", "spectator", "team"});
  const Chat::Say line{.chat = chat_of(call, room),
                       .text = form.text("text").value_or(""),
                       .to_spectators = room == "spectator"};
  CO_TRY(form.check());
  CO_TRY(co_await read_game(call, tables));
  CO_TRY(co_await chat.say(call.caller, line));
  co_return ok();
}

Reply read_chat(const Call& call, Tables& tables, Chat& chat) {
  Form form(call.request);
  const ChatId room = chat_of(call, form.choice("room", {"player", "team"}));
  CO_TRY(form.check());
  CO_TRY(co_await read_game(call, tables));
  CO_TRY_ASSIGN(const ChatLines history, co_await chat.history(call.caller, room));
  json::array said;
  for (const ChatLine& line : history.lines) {
    said.push_back(json::object{{"text", line.text}, {"user", line.author.name}});
  }
  co_return reply_with(said);
}

}  // namespace

void add_play_routes(Router& router, Metrics& metrics, Streams& streams, Tables& tables, Chat& chat,
                     Players& players) {
  const TableRoutes routes{router, metrics};
  routes.add("GET /api/bot/game/stream/{id}", Access::play, stream_game, streams, tables, chat,
             players);
  routes.add("POST /api/bot/game/{id}/move/{move}", Access::move, make_move, tables);
  routes.add("GET /api/bot/game/{id}/chat", Access::chat, read_chat, tables, chat);
  routes.add("POST /api/bot/game/{id}/chat", Access::chat, say, tables, chat);
  routes.add("POST /api/bot/game/{id}/abort", Access::play, abort_game, tables);
  routes.add("POST /api/bot/game/{id}/resign", Access::play, resign, tables);
  routes.add("POST /api/bot/game/{id}/draw/{accept}", Access::play, answer_draw, tables);
  routes.add("POST /api/bot/game/{id}/takeback/{accept}", Access::play, answer_takeback, tables);
  routes.add("POST /api/bot/game/{id}/claim-victory", Access::play, claim_victory, tables);
  routes.add("POST /api/bot/game/{id}/claim-draw", Access::play, claim_draw, tables);
  routes.add("GET /api/board/game/stream/{id}", Access::play, stream_game, streams, tables, chat,
             players);
  routes.add("POST /api/board/game/{id}/move/{move}", Access::move, make_move, tables);
  routes.add("GET /api/board/game/{id}/chat", Access::chat, read_chat, tables, chat);
  routes.add("POST /api/board/game/{id}/chat", Access::chat, say, tables, chat);
  routes.add("POST /api/board/game/{id}/abort", Access::play, abort_game, tables);
  routes.add("POST /api/board/game/{id}/resign", Access::play, resign, tables);
  routes.add("POST /api/board/game/{id}/draw/{accept}", Access::play, answer_draw, tables);
  routes.add("POST /api/board/game/{id}/takeback/{accept}", Access::play, answer_takeback, tables);
  routes.add("POST /api/board/game/{id}/claim-victory", Access::play, claim_victory, tables);
  routes.add("POST /api/board/game/{id}/claim-draw", Access::play, claim_draw, tables);
}

}  // namespace sixfold::server::lichess
