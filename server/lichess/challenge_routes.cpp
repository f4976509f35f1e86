// Ways to get a game. A challenge is a private table with a seat kept, so it has its game's id.
#include <algorithm>
#include <cmath>

#include "engine-core/base/text.hpp"
#include "engine-core/table/command_json.hpp"
#include "engine-core/table/decide.hpp"
#include "server/lichess/form.hpp"
#include "server/lichess/line_stream.hpp"
#include "server/lichess/streams.hpp"
#include "server/lobby/seeks.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::lichess {
namespace {

/// `bank` is in seconds. Lichess's "0+2" is taken as "2+2", since a table needs a second at least.
std::optional<TimeControl> read_clock(Form& form, std::optional<double> bank,
                                      std::string_view increment_name) {
  const auto increment = form.integer(increment_name, 0, TimeControl::max_increment / second);
  const auto days = form.integer("days", 1, TimeControl::max_days);
  if (bank.has_value() != increment.has_value()) {
    form.fail("a clock needs both its time and its increment");
  }
  if (!bank || !increment) return days.transform(TimeControl::days_per_move);
  if (days) form.fail("give a clock or days for each move, not both");
  const Millis initial = *bank > 0 ? std::llround(*bank * second) : *increment * second;
  if (initial < TimeControl::min_initial) form.fail("a clock needs at least a second");
  return TimeControl{initial, *increment * second};
}

/// Reads what seeks and challenges have in common, and checks the form. Gives the sides in play,
/// the caller's first.
Result<std::vector<Side>> read_terms(const Call& call, const Tables& tables, Form& form,
                                     command::Create& create) {
  const std::string variant = form.text("variant").value_or("standard");
  const std::string_view wanted = form.choice("color", {"random", "white", "black"});
  create.setup.sides = form.text("sides").value_or("");
  create.rated = form.flag("rated");
  TRY(form.check());
  TRY_ASSIGN(create.setup.rules, find_variant(tables, variant));
  TRY_ASSIGN(const auto game, game_for(create, call.account()));
  std::vector<Side> sides = game->seats();
  const bool second_seat = wanted == "random" ? random_number() % 2 == 0 : wanted == "black";
  if (second_seat && sides.size() > 1) std::swap(sides[0], sides[1]);
  return sides;
}

/// The first seat on the caller's team for an ally, and else the first off it.
Result<Side> guest_seat(const command::Create& create, std::span<const Side> sides, bool ally) {
  if (sides.size() < 2) return refuse(ErrorCode::not_allowed, "these rules have one seat");
  const std::string lineup = game::start(create.setup).value()->setup().sides;
  for (const Side side : sides.subspan(1)) {
    if (game::allied(lineup, sides.front(), side) == ally) return side;
  }
  return refuse(ErrorCode::not_allowed, "this line-up has no seat for an ally");
}

/// A private table for the caller and any guest, with the AI in the other seats.
Result<command::Create> read_challenge(const Call& call, const Tables& tables, Form& form,
                                       const std::optional<std::string>& guest_id) {
  command::Create create;
  create.listed = false;
  create.setup.position = form.text("fen").value_or("");
  if (create.setup.position == "startpos") create.setup.position.clear();
  create.setup.rounds = form.integer(rounds_field);
  create.setup.goal = form.integer(goal_field);
  const auto bank = form.integer("clock.limit", 0, TimeControl::max_initial / second);
  create.clock = read_clock(form, bank, "clock.increment");
  const Ai ai{form.integer("level", min_level, max_level).value_or(Ai::default_level)};
  const bool ally = guest_id && form.flag("ally");
  TRY_ASSIGN(const auto sides, read_terms(call, tables, form, create));

  Side kept = 0;
  if (guest_id) {
    TRY_ASSIGN(kept, guest_seat(create, sides, ally));
    create.invitations.push_back({kept, {.id = *guest_id}});
  }
  create.seats.push_back({sides[0], call.account()});
  for (const Side side : std::span(sides).subspan(1)) {
    if (side != kept) create.seats.push_back({side, ai});
  }
  return create;
}

Result<json::object> own_challenge(const Call& call, const Table& table, PlayerList players) {
  const event::Invited* invitation = invitation_for(table, call.account().id);
  if (invitation == nullptr) return no_such("challenge of yours");
  return challenge(table, *invitation, call.account(), players, site_of(call.request));
}

Awaitable<json::object> describe(const Call& call, Tables& tables, Players& players, TableId id) {
  CO_TRY_ASSIGN(const Table* table, co_await tables.read(call.caller, id));
  CO_TRY_ASSIGN(const auto rated, co_await players.find(accounts_at(*table)));
  CO_TRY_ASSIGN(table, co_await tables.reread(id));
  co_return own_challenge(call, *table, rated);
}

Reply challenge_player(const Call& call, Streams& streams, Tables& tables, Players& players) {
  Form form(call.request);
  const bool streamed = form.flag("keepAliveStream");
  CO_TRY_ASSIGN(const std::string rival, co_await players.id_of(call.path.at("username")));
  CO_TRY_ASSIGN(auto create, read_challenge(call, tables, form, rival));
  CO_TRY_ASSIGN(const Receipt opened, co_await tables.create(call.caller, std::move(create)));
  CO_TRY_ASSIGN(const json::object made, co_await describe(call, tables, players, opened.table));
  if (streamed) co_return challenge_stream(call, streams, tables, opened.table, made);
  co_return reply_with(made);
}

Reply challenge_ai(const Call& call, Tables& tables) {
  Form form(call.request);
  CO_TRY_ASSIGN(auto create, read_challenge(call, tables, form, std::nullopt));
  CO_TRY_ASSIGN(const Receipt opened, co_await tables.create(call.caller, std::move(create)));
  CO_TRY_ASSIGN(const Table* table, co_await tables.reread(opened.table));
  const Seat* own = table->seat_of(call.account());
  if (own == nullptr || !table->started()) co_return no_such("game of yours");
  co_return reply_with(game_info(*table, *own, {}, now()), 201);
}

Reply show_challenge(const Call& call, Tables& tables, Players& players) {
  CO_TRY_ASSIGN(const auto shown, co_await describe(call, tables, players, call.path.at("id")));
  co_return reply_with(shown);
}

Reply list_challenges(const Call& call, Tables& tables, Lobby& lobby, Players& players) {
  Form form(call.request);
  const auto after = form.text("after");
  const auto cursor = after.and_then(Cursor::parse);
  if (after && !cursor) form.fail("'after' must be the 'next' of a page");
  CO_TRY(form.check());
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
  CO_TRY_ASSIGN(const auto rated, co_await players_at(ids, tables, players));
  for (const TableId& id : ids) {
    CO_TRY_ASSIGN(const Table* table, co_await tables.reread(id));
    CO_TRY_ASSIGN(const json::object each, own_challenge(call, *table, rated));
    lists.at(each.at("direction").as_string()).as_array().push_back(each);
  }
  co_return reply_with(lists);
}

/// Refuses unless the caller has been challenged, and the challenge is open or already `answered`.
Result<bool> awaits_answer(const Call& call, const Table& table, std::string_view answered) {
  const event::Invited* invitation = invitation_for(table, call.account().id);
  if (invitation == nullptr) return no_such("challenge of yours");
  const std::string_view status = challenge_status(table, *invitation);
  if (invitation->account.id != call.account().id || (status != "created" && status != answered)) {
    return no_such("challenge to you");
  }
  return status == "created";
}

Reply accept_challenge(const Call& call, Tables& tables) {
  CO_TRY_ASSIGN(const Table* table, co_await tables.read(call.caller, call.path.at("id")));
  CO_TRY_ASSIGN(const bool open, awaits_answer(call, *table, "accepted"));
  std::vector<CommandBody> commands;
  if (open) commands.emplace_back(command::Sit{});
  if (table->settings().ready_check && table->status() == Status::waiting) {
    commands.emplace_back(command::SetReady{true});
  }
  for (const CommandBody& body : commands) CO_TRY(co_await send_command(call, tables, body));
  co_return ok();
}

Reply decline_challenge(const Call& call, Tables& tables) {
  Form form(call.request);
  const command::Decline decline{std::string(
      form.choice("reason", {"generic", "later", "tooFast", "tooSlow", "timeControl", "rated",
                             "casual", "standard", "variant", "noBot", "onlyBot"}))};
  CO_TRY(form.check());
  CO_TRY_ASSIGN(const Table* table, co_await tables.read(call.caller, call.path.at("id")));
  CO_TRY_ASSIGN(const bool open, awaits_answer(call, *table, "declined"));
  if (!open) co_return ok();
  co_return co_await send_command(call, tables, decline);
}

Reply cancel_challenge(const Call& call, Tables& tables) {
  CO_TRY_ASSIGN(const Table* table, co_await tables.read(call.caller, call.path.at("id")));
  if (table->settings().host.id != call.account().id) co_return no_such("challenge by you");
  if (table->status() == Status::closed) co_return ok();
  CommandBody body = command::Abort{};
  if (table->status() == Status::waiting) body = command::Close{};
  co_return co_await send_command(call, tables, body);
}

RatingRange read_rivals(Form& form) {
  const auto text = form.text("ratingRange");
  if (!text) return {};
  const auto ends = split(*text, '-');
  const auto least = ends.size() == 2 ? parse_int(ends[0]) : std::nullopt;
  const auto most = ends.size() == 2 ? parse_int(ends[1]) : std::nullopt;
  if (least && most && *least <= *most) return {*least, *most};
  form.fail("'ratingRange' must be two ratings in order, such as 1500-1800");
  return {};
}

/// Seeks for as long as it is open, and ends when a game is found.
class SeekStream final : public LineStream {
 public:
  using LineStream::LineStream;

 private:
  void hear(const News& news) override {
    if (news.as<SeekEnded>() != nullptr) end();
  }
};

Reply seek_stream(const Call& call, Streams& streams, Seeks& seeks, Seek seek) {
  const auto stream = std::make_shared<SeekStream>(call, streams);
  stream->write_blank();
  const auto started = co_await seeks.start(call.caller, stream->subscriber(), std::move(seek));
  if (!started) {
    if (started.error().code == ErrorCode::rate_limited) co_return std::unexpected(started.error());
    stream->write({{"error", started.error().message}});
    stream->end();
  }
  co_return stream->answer();
}

Reply seek(const Call& call, Streams& streams, Tables& tables, Seeks& seeks) {
  CO_TRY(require_fitting_account(call));
  Form form(call.request);
  Seek wanted;
  // Whoever seeks here wants a person, so the AI never fills a seat.
  wanted.fill_after = 365 * one_day;
  wanted.rivals = read_rivals(form);
  command::Create& create = wanted.table;
  const auto minutes = form.number("time", TimeControl::max_initial / (60 * second));
  create.clock = read_clock(form, minutes.transform([](double m) { return m * 60; }), "increment");
  if (!create.clock) form.fail("a seek needs 'time' and 'increment', or 'days'");
  if (form.text("party")) {
    const auto size = form.integer("partySize", Party::min_size, Party::max_size);
    wanted.party =
        Party{form.checked_text(client_id_field("party")), size.value_or(Party::min_size)};
    if (!minutes) form.fail("a party needs 'time' and 'increment', not 'days'");
  }
  CO_TRY_ASSIGN(const auto sides, read_terms(call, tables, form, create));
  if (sides.size() < 2) co_return refuse(ErrorCode::not_allowed, "these rules have one seat");
  if (minutes) co_return co_await seek_stream(call, streams, seeks, std::move(wanted));

  // A seek by days outlasts its request, as a public table does.
  create.seats.push_back({sides[0], call.account()});
  CO_TRY_ASSIGN(const Receipt opened, co_await tables.create(call.caller, std::move(create)));
  co_return reply_with(json::object{{"id", opened.table}});
}

}  // namespace

void add_challenge_routes(Router& router, Metrics& metrics, Streams& streams, Tables& tables,
                          Lobby& lobby, Seeks& seeks, Players& players) {
  const TableRoutes routes{router, metrics};
  routes.add("GET /api/stream/event", Access::play, event_stream, streams, tables, lobby, players);
  routes.add("GET /api/challenge", Access::play, list_challenges, tables, lobby, players);
  routes.add("POST /api/challenge/ai", Access::play, challenge_ai, tables);
  routes.add("POST /api/challenge/{username}", Access::play, challenge_player, streams, tables,
             players);
  routes.add("GET /api/challenge/{id}/show", Access::play, show_challenge, tables, players);
  routes.add("POST /api/challenge/{id}/accept", Access::play, accept_challenge, tables);
  routes.add("POST /api/challenge/{id}/decline", Access::play, decline_challenge, tables);
  routes.add("POST /api/challenge/{id}/cancel", Access::play, cancel_challenge, tables);
  routes.add("POST /api/board/seek", Access::play, seek, streams, tables, seeks);
}

}  // namespace sixfold::server::lichess
