// What a player does in a game. Bots and people have the same requests under two prefixes.
#include <algorithm>
#include <array>
#include <limits>

#include <boost/json/array.hpp>

#include "engine-core/base/text.hpp"
#include "server/accounts/identity.hpp"
#include "server/lichess/form.hpp"
#include "server/lichess/streams.hpp"
#include "server/lichess/table_calls.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::bots {
namespace {

constexpr std::size_t max_chat_characters = 400;
constexpr std::size_t digest_length = 16;

using SeeSeat = std::function<void(const Table&, const Seat&)>;

Done look_from_seat(Call& call, SeeSeat see) {
  require_fitting_account(call);
  co_return co_await look(call, table_id(call),
                          [&](const Table& table) { see(table, own_seat(table, call.account())); });
}

/// Sends the command that `choose` makes of the table, unless it makes none.
Reply send_chosen(Call& call,
                  std::function<std::optional<CommandBody>(const Table&, const Seat&)> choose) {
  std::optional<CommandBody> body;
  co_await look_from_seat(call, [&](auto& table, auto& seat) { body = choose(table, seat); });
  if (body) granted(co_await command_table(call, table_id(call), *std::move(body)));
  co_return ok();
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

Reply make_move(Call& call) {
  const Form form(call.request);
  const bool offering = form.flag("offeringDraw");
  const auto ply = form.integer("ply", 0, std::numeric_limits<int>::max());
  const std::string& text = call.path.at("move");

  Seq seq = 0;
  bool repeat = false;
  std::optional<CommandBody> agreement;
  co_await look_from_seat(call, [&](const Table& table, const Seat& seat) {
    seq = table.position_seq();
    repeat = is_repeat(table, seat.side, text, ply);
    if (repeat) return;
    if (const auto now_at = std::ssize(listed_steps(table)); ply && *ply != now_at) {
      throw ApiError(ApiCode::not_allowed, "the game is at ply " + std::to_string(now_at) +
                                               ", not " + std::to_string(*ply));
    }
    // A move turns down an offer that stands, so an agreement must come before it.
    if (offering && !table.agreed(Offer::stop).empty() && table.game().turn() == seat.side &&
        game_goes_on_after(table, text)) {
      agreement = command::MakeOffer{table.seq(), Offer::stop};
    }
  });
  if (repeat) co_return ok();

  const TableId id = table_id(call);
  bool drawn = false;
  if (agreement && co_await command_table(call, id, *agreement)) {
    co_await look(call, id, [&](const Table& table) { drawn = !table.live(); });
  }
  if (drawn) co_return ok();

  // Two copies that are under way at once get one name, so the table takes the second for a resend.
  const std::string name = "move-" + std::to_string(seq) + "-" + digest_text(text, digest_length);
  granted(co_await command_table(call, id, command::Act{seq, text}, name));
  if (offering) {
    CommandBody offer;
    co_await look(call, id, [&](const Table& table) { offer = draw_command(table); });
    // The move stands, whatever becomes of the offer.
    std::ignore = co_await command_table(call, id, std::move(offer));
  }
  co_return ok();
}

Reply answer_draw(Call& call) {
  const bool wanted = read_flag("accept", call.path.at("accept"));
  co_return co_await send_chosen(call, [&](const Table& table, const Seat&) -> CommandBody {
    return wanted ? draw_command(table) : command::RejectOffer{Offer::stop};
  });
}

Reply answer_takeback(Call& call) {
  const bool wanted = read_flag("accept", call.path.at("accept"));
  co_return co_await send_chosen(call, [&](const Table& table, const Seat&) -> CommandBody {
    if (wanted) return command::MakeOffer{table.seq(), Offer::take_back};
    return command::RejectOffer{Offer::take_back};
  });
}

Reply resign(Call& call) {
  return send_chosen(call, [](const Table& table, const Seat& seat) -> std::optional<CommandBody> {
    const std::string own = "resign:" + std::to_string(seat.side);
    if (std::ranges::contains(table.game().steps(), own, &game::Step::action)) return std::nullopt;
    return command::Resign{};
  });
}

Reply abort_game(Call& call) {
  return send_chosen(call, [](const Table& table, const Seat&) -> std::optional<CommandBody> {
    if (table.status() == Status::closed) return std::nullopt;
    return command::Abort{};
  });
}

Reply claim_victory(Call& call) {
  return send_chosen(call, [](const Table& table, const Seat& seat) -> std::optional<CommandBody> {
    // In a rated game the server has made the claim by itself.
    const auto outcome = table.game().outcome();
    if (outcome && outcome->reason == game::EndReason::abandonment &&
        outcome->places.at(seat.side - 1) == 1) {
      return std::nullopt;
    }
    return command::ClaimAbsence{};
  });
}

Reply claim_draw(Call& call) {
  return send_chosen(call, [](const Table& table, const Seat&) -> CommandBody {
    if (table.game().claim()) return command::Claim{table.seq()};
    return command::ClaimAbsence{.draw = true};
  });
}

Reply stream_game(Call& call) {
  std::vector<std::string> ids;
  co_await look_from_seat(call, [&](const Table& table, const Seat&) { ids = accounts_at(table); });
  auto players = must(co_await call.backend.players.find(ids));
  co_return game_stream(call, table_id(call), std::move(players));
}

ChatId chat_of(const Call& call, std::string_view room) {
  return {room == "team" ? ChatId::Kind::team : ChatId::Kind::table, table_id(call)};
}

Reply say(Call& call) {
  const Form form(call.request);
  const std::string_view room = form.choice("room", {"player", "spectator", "team"});
  const std::string text = form.plain_text("text", max_chat_characters);
  co_await look_from_seat(call, [](const Table&, const Seat&) {});

  const Services& services = call.backend.services;
  const ChatId chat = chat_of(call, room);
  if (call.account().bot) {
    // By game, so that one opponent who makes a bot talk cannot silence it in its other games.
    spend(call.backend.rates.bot_chat_by_game, call.account().id + chat.id, "lines of chat");
  } else {
    granted(services.rates.take(message::Say{}, call.account().id, call.request.address));
  }
  const auto send = [&](Completion<Result<void>> done) {
    services.chat.say(
        call.account(), chat, text, call.account().id + ":" + new_id(),
        [&loop = call.backend.desk.loop, done = std::move(done)](Result<void> said) mutable {
          answer_later(loop, std::move(done), std::move(said));
        },
        room == "spectator");
  };
  granted(co_await asked<Result<void>>(send));
  co_return ok();
}

Reply read_chat(Call& call) {
  using History = Result<ChatRooms::History>;
  const std::string_view room = Form(call.request).choice("room", {"player", "team"});
  co_await look_from_seat(call, [](const Table&, const Seat&) {});
  const auto read = [&](Completion<History> done) {
    call.backend.services.chat.read(
        call.account(), chat_of(call, room),
        [&loop = call.backend.desk.loop, done = std::move(done)](History history) mutable {
          answer_later(loop, std::move(done), std::move(history));
        });
  };
  const ChatRooms::History history = granted(co_await asked<History>(read));
  json::array said;
  for (const ChatLine& line : history.lines) {
    said.push_back(json::object{{"text", line.text}, {"user", line.author.name}});
  }
  co_return reply_with(said);
}

constexpr auto play_route_list = std::to_array<Route>({
    {"GET", "/api/bot/game/stream/{id}", Access::play, stream_game},
    {"POST", "/api/bot/game/{id}/move/{move}", Access::play, make_move, Pace::moves},
    {"GET", "/api/bot/game/{id}/chat", Access::chat, read_chat},
    {"POST", "/api/bot/game/{id}/chat", Access::chat, say},
    {"POST", "/api/bot/game/{id}/abort", Access::play, abort_game},
    {"POST", "/api/bot/game/{id}/resign", Access::play, resign},
    {"POST", "/api/bot/game/{id}/draw/{accept}", Access::play, answer_draw},
    {"POST", "/api/bot/game/{id}/takeback/{accept}", Access::play, answer_takeback},
    {"POST", "/api/bot/game/{id}/claim-victory", Access::play, claim_victory},
    {"POST", "/api/bot/game/{id}/claim-draw", Access::play, claim_draw},
    {"GET", "/api/board/game/stream/{id}", Access::play, stream_game},
    {"POST", "/api/board/game/{id}/move/{move}", Access::play, make_move, Pace::moves},
    {"GET", "/api/board/game/{id}/chat", Access::chat, read_chat},
    {"POST", "/api/board/game/{id}/chat", Access::chat, say},
    {"POST", "/api/board/game/{id}/abort", Access::play, abort_game},
    {"POST", "/api/board/game/{id}/resign", Access::play, resign},
    {"POST", "/api/board/game/{id}/draw/{accept}", Access::play, answer_draw},
    {"POST", "/api/board/game/{id}/takeback/{accept}", Access::play, answer_takeback},
    {"POST", "/api/board/game/{id}/claim-victory", Access::play, claim_victory},
    {"POST", "/api/board/game/{id}/claim-draw", Access::play, claim_draw},
});

}  // namespace

std::span<const Route> play_routes() { return play_route_list; }

}  // namespace sixfold::server::bots
