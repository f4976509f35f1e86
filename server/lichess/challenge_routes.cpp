// Ways to get a game. A challenge is a private table with a seat kept, so it has its game's id.
#include <algorithm>
#include <array>
#include <cmath>

#include <boost/json/array.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/base/search.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/cube/lineup.hpp"
#include "engine-core/table/decide.hpp"
#include "server/lichess/form.hpp"
#include "server/lichess/streams.hpp"
#include "server/lichess/table_calls.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::bots {
namespace {

constexpr int max_minutes = 180;
constexpr int max_increment = 180;
constexpr int max_days = 14;

/// `bank` is in seconds. Lichess's "0+2" is taken as "2+2", since a table needs a second at least.
std::optional<TimeControl> clock_of(const Form& form, std::optional<double> bank,
                                    std::optional<int> increment) {
  const auto days = form.integer("days", 1, max_days);
  if (bank.has_value() != increment.has_value()) {
    throw MalformedMessage("a clock needs both its time and its increment");
  }
  if (!bank) return days.transform(TimeControl::days_per_move);
  if (days) throw MalformedMessage("give a clock or days for each move, not both");
  const Millis initial = *bank > 0 ? std::llround(*bank * second) : *increment * second;
  if (initial < second) throw MalformedMessage("a clock needs at least a second");
  return TimeControl{initial, *increment * second};
}

/// What seeks and challenges have in common.
command::Create read_game(const Call& call, const Form& form) {
  // Field by field: with GCC 15, a throw amid a nested aggregate's initialisers can crash.
  command::Create create;
  create.setup.rules = offered_rules(call, form.text("variant").value_or("standard"));
  create.setup.sides = form.text("sides").value_or("");
  create.rated = form.flag("rated");
  create.seed = random_number();
  create.origin = origin_of(call.request.address);
  granted(call.backend.services.rates.take(message::CreateTable{}, call.account().id,
                                           call.request.address));
  return create;
}

/// The sides in play, the caller's first.
std::vector<Side> seating(const Call& call, const Form& form, const command::Create& create) {
  std::vector<Side> sides = granted(game_for(create, call.account()))->seats();
  const std::string_view wanted = form.choice("color", {"random", "white", "black"});
  const bool second_seat = wanted == "random" ? random_number() % 2 == 0 : wanted == "black";
  if (second_seat && sides.size() > 1) std::swap(sides[0], sides[1]);
  return sides;
}

/// The first seat on the caller's team if the form asks for an ally, and else the first off it.
Side guest_seat(const Form& form, const command::Create& create, std::span<const Side> sides) {
  if (sides.size() < 2) throw ApiError(ApiCode::not_allowed, "these rules have one seat");
  const std::string lineup = game::start(create.setup).value()->setup().sides;
  const bool ally = form.flag("ally");
  const auto others = sides.subspan(1);
  const auto found = std::ranges::find(
      others, ally, [&](Side side) { return game::allied(lineup, sides.front(), side); });
  if (found == others.end())
    throw ApiError(ApiCode::not_allowed, "this line-up has no seat for an ally");
  return *found;
}

/// Opens a private table for the caller and any guest, with the AI in the other seats.
asio::awaitable<TableId> open_challenge(Call& call, const Form& form,
                                        std::optional<std::string> guest_id) {
  command::Create create = read_game(call, form);
  create.listed = false;
  create.setup.position = form.text("fen").value_or("");
  if (create.setup.position == "startpos") create.setup.position.clear();
  create.setup.rounds = form.integer("rounds", 10, 500);
  create.setup.goal = form.integer("goal", 0, cube::max_goal);
  create.clock = clock_of(form, form.integer("clock.limit", 0, max_minutes * 60),
                          form.integer("clock.increment", 0, max_increment));
  const Ai ai{form.integer("level", min_level, max_level).value_or(Ai::default_level)};

  const std::vector<Side> sides = seating(call, form, create);
  const Side kept = guest_id ? guest_seat(form, create, sides) : 0;
  create.seats.push_back({sides[0], call.account()});
  if (guest_id) create.invitations.push_back({kept, {.id = *guest_id}});
  for (const Side side : std::span(sides).subspan(1)) {
    if (side != kept) create.seats.push_back({side, ai});
  }
  const TableId id = random_text(table_id_length);
  granted(co_await command_table(call, id, std::move(create)));
  co_return id;
}

const event::Invited& own_invitation(const Call& call, const Table& table) {
  const event::Invited* invitation = invitation_for(table, call.account().id);
  if (invitation == nullptr) throw ApiError::no_such("challenge of yours");
  return *invitation;
}

asio::awaitable<json::object> describe(Call& call, TableId id) {
  json::object described;
  co_await look_with_players(call, id, [&](const Table& table, Players players) {
    described = challenge(table, own_invitation(call, table), call.account(), players,
                          site_of(call.request));
  });
  co_return described;
}

Reply challenge_player(Call& call) {
  const Form form(call.request);
  const bool streamed = form.flag("keepAliveStream");
  const std::string rival = must(co_await call.backend.players.id_of(call.path.at("username")));
  if (rival == call.account().id)
    throw ApiError(ApiCode::not_allowed, "you cannot challenge yourself");
  const TableId id = co_await open_challenge(call, form, rival);
  const json::object made = co_await describe(call, id);
  if (streamed) co_return challenge_stream(call, id, json::serialize(made));
  co_return reply_with(made);
}

Reply challenge_ai(Call& call) {
  const Form form(call.request);
  const TableId id = co_await open_challenge(call, form, std::nullopt);
  json::object game;
  co_await look(call, id, [&](const Table& table) {
    game = game_info(table, own_seat(table, call.account()), {}, now());
  });
  co_return reply_with(game, 201);
}

Reply show_challenge(Call& call) { co_return reply_with(co_await describe(call, table_id(call))); }

Reply list_challenges(Call& call) {
  const Lobby& lobby = call.backend.services.lobby;
  const auto after = Form(call.request).text("after");
  const auto cursor = after.and_then(Cursor::parse);
  if (after && !cursor) throw MalformedMessage("'after' must be the 'next' of a page");
  const Page incoming = lobby.invitations_of(call.account(), cursor);
  std::vector<TableId> ids;
  for (const TableSummary* table : incoming.tables) ids.push_back(table->id);
  for (const TableSummary* table : lobby.tables_of(call.account())) {
    const auto is_kept = [](const Seat& seat) { return seat.invited.has_value(); };
    if (table->host.id == call.account().id && std::ranges::any_of(table->seats, is_kept)) {
      ids.push_back(table->id);
    }
  }
  json::object lists{{"in", json::array()}, {"out", json::array()}};
  if (incoming.next) lists["next"] = incoming.next->text();
  for (const TableId& id : ids) {
    const json::object each = co_await describe(call, id);
    lists.at(each.at("direction").as_string()).as_array().push_back(each);
  }
  co_return reply_with(lists);
}

/// Refuses unless the caller has been challenged, and the challenge is open or already `answered`.
/// Returns whether it is open.
bool awaits_answer(const Call& call, const Table& table, std::string_view answered) {
  const event::Invited& invitation = own_invitation(call, table);
  const std::string_view status = challenge_status(table, invitation);
  if (invitation.account.id != call.account().id || (status != "created" && status != answered)) {
    throw ApiError::no_such("challenge to you");
  }
  return status == "created";
}

Reply accept_challenge(Call& call) {
  const TableId id = table_id(call);
  bool open = false;
  bool ready_check = false;
  co_await look(call, id, [&](const Table& table) {
    open = awaits_answer(call, table, "accepted");
    ready_check = table.settings().ready_check && table.status() == Status::waiting;
  });
  if (open) granted(co_await command_table(call, id, command::Sit{}));
  if (ready_check) granted(co_await command_table(call, id, command::SetReady{true}));
  co_return ok();
}

Reply decline_challenge(Call& call) {
  const command::Decline decline{std::string(
      Form(call.request)
          .choice("reason", {"generic", "later", "tooFast", "tooSlow", "timeControl", "rated",
                             "casual", "standard", "variant", "noBot", "onlyBot"}))};
  bool open = false;
  co_await look(call, table_id(call),
                [&](const Table& table) { open = awaits_answer(call, table, "declined"); });
  if (open) granted(co_await command_table(call, table_id(call), decline));
  co_return ok();
}

Reply cancel_challenge(Call& call) {
  std::optional<CommandBody> body;
  co_await look(call, table_id(call), [&](const Table& table) {
    if (table.settings().host.id != call.account().id) throw ApiError::no_such("challenge by you");
    if (table.status() == Status::waiting) {
      body = command::Close{};
    } else if (table.status() != Status::closed) {
      body = command::Abort{};
    }
  });
  if (body) granted(co_await command_table(call, table_id(call), *body));
  co_return ok();
}

RatingRange rivals_of(const Form& form) {
  const auto text = form.text("ratingRange");
  if (!text) return {};
  const auto ends = split(*text, '-');
  const auto least = ends.size() == 2 ? parse_int(ends[0]) : std::nullopt;
  const auto most = ends.size() == 2 ? parse_int(ends[1]) : std::nullopt;
  if (!least || !most || *least > *most) {
    throw MalformedMessage("'ratingRange' must be two ratings in order, such as 1500-1800");
  }
  return {*least, *most};
}

std::optional<Party> party_of(const Form& form) {
  const auto code = form.text("party");
  if (!code) return std::nullopt;
  if (!is_client_id(*code)) {
    throw MalformedMessage("'party' must be 1 to 64 letters, digits, hyphens or underscores");
  }
  const auto size = form.integer("partySize", Party::min_size, Party::max_size);
  return Party{*code, size.value_or(Party::min_size)};
}

Reply seek(Call& call) {
  require_fitting_account(call);
  const Form form(call.request);
  command::Create create = read_game(call, form);
  const auto bank = form.number("time", max_minutes).transform([](double m) { return m * 60; });
  create.clock = clock_of(form, bank, form.integer("increment", 0, max_increment));
  if (!create.clock) throw MalformedMessage("a seek needs 'time' and 'increment', or 'days'");
  const std::vector<Side> sides = seating(call, form, create);
  if (sides.size() < 2) throw ApiError(ApiCode::not_allowed, "these rules have one seat");
  const RatingRange rivals = rivals_of(form);
  const auto party = party_of(form);
  if (create.clock->days == 0) co_return seek_stream(call, std::move(create), rivals, party);
  if (party) throw MalformedMessage("a party needs 'time' and 'increment', not 'days'");

  // Such a seek outlasts its request, as a public table does.
  create.seats.push_back({sides[0], call.account()});
  const TableId id = random_text(table_id_length);
  granted(co_await command_table(call, id, std::move(create)));
  co_return json_response("id", '"' + id + '"');
}

Reply stream_events(Call& call) { co_return event_stream(call); }

constexpr auto challenge_route_list = std::to_array<Route>({
    {"GET", "/api/stream/event", Access::play, stream_events},
    {"GET", "/api/challenge", Access::play, list_challenges},
    {"POST", "/api/challenge/ai", Access::play, challenge_ai},
    {"POST", "/api/challenge/{username}", Access::play, challenge_player},
    {"GET", "/api/challenge/{id}/show", Access::play, show_challenge},
    {"POST", "/api/challenge/{id}/accept", Access::play, accept_challenge},
    {"POST", "/api/challenge/{id}/decline", Access::play, decline_challenge},
    {"POST", "/api/challenge/{id}/cancel", Access::play, cancel_challenge},
    {"POST", "/api/board/seek", Access::play, seek},
});

}  // namespace

std::span<const Route> challenge_routes() { return challenge_route_list; }

}  // namespace sixfold::server::bots
