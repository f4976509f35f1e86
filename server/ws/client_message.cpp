#include "server/ws/client_message.hpp"

#include <algorithm>
#include <limits>

#include <boost/json/parse.hpp>

#include "engine-core/base/search.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/cube/lineup.hpp"
#include "engine-core/table/event_json.hpp"
#include "engine-core/table/fields.hpp"
#include "server/tables/offered_rules.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

constexpr std::size_t max_depth = 8;
constexpr std::size_t max_id_length = 64;
constexpr int max_sides = 6;
constexpr int max_chat_characters = 400;
constexpr int second = 1000;

bool is_lower_or_digit(char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); }

std::string read_id(Fields& fields, std::string_view name) {
  std::string id = fields.text(name);
  if (!is_client_id(id))
    fields.fail(name, "must be 1 to 64 letters, digits, hyphens or underscores");
  return id;
}

TableId read_table(Fields& fields) {
  TableId id = fields.text("table");
  if (!is_table_id(id)) fields.fail("table", "must be 12 lower-case letters or digits");
  return id;
}

Side read_side(Fields& fields) { return fields.integer("side", 1, max_sides); }

Seq read_seq(Fields& fields, std::string_view name) {
  return fields.integer(name, 0, std::numeric_limits<Seq>::max());
}

std::string read_engine(Fields& fields) {
  if (!fields.has("engine")) return {};
  std::string name = fields.text("engine");
  if (name.empty()) fields.fail("engine", "must be the name of an engine, or be left out");
  return name;
}

Ai read_ai(Fields& fields) {
  Ai ai{.engine = read_engine(fields)};
  if (!ai.engine.empty()) ai.level = max_level;
  if (fields.has("level")) ai.level = fields.integer("level", min_level, max_level);
  return ai;
}

MessageBody read_hint(Fields& fields) {
  message::AskHint hint{read_table(fields), {read_seq(fields, "seq"), read_engine(fields)}};
  if (fields.has("lines")) hint.request.lines = fields.integer("lines", 1, HintRequest::max_lines);
  return hint;
}

Offer read_offer(Fields& fields) {
  const std::string text = fields.text("offer");
  for (const Offer offer : all_offers) {
    if (name(offer) == text) return offer;
  }
  fields.fail("offer", "must be 'stop' or 'take-back'");
}

ChatId read_chat(Fields& fields) {
  const std::string text = fields.text("chat");
  for (const auto kind : {ChatId::Kind::table, ChatId::Kind::team, ChatId::Kind::group}) {
    ChatId chat{kind, text.substr(text.find(':') + 1)};
    if (is_table_id(chat.id) && chat.text() == text) return chat;
  }
  fields.fail("chat", "must be 'table:', 'team:' or 'group:' and an id");
}

TimeControl read_clock(Fields fields) {
  const auto clock = fields.has("days")
                         ? TimeControl::days_per_move(fields.integer("days", 1, 14))
                         : TimeControl{fields.integer("initial_ms", second, 3 * 3600 * second),
                                       fields.integer("increment_ms", 0, 180 * second)};
  fields.finish();
  return clock;
}

void read_seat(Fields& fields, const Account& author, command::Create& create) {
  const Side side = read_side(fields);
  const Ai ai = read_ai(fields);
  const std::string occupant = fields.text("occupant");
  if (occupant == "me") {
    create.seats.push_back({side, author});
  } else if (occupant == "ai") {
    create.seats.push_back({side, ai});
  } else if (occupant == "invite") {
    create.invitations.push_back({side, {.id = read_id(fields, "account")}});
  } else {
    fields.fail("occupant", "must be 'me', 'ai' or 'invite'");
  }
  fields.finish();
}

/// The fields that a new table and a seek have in common.
Result<command::Create> read_game(Fields& fields, std::span<const game::Rules> offered) {
  const std::string wanted = fields.text("rules");
  const auto rules = find_offered(offered, wanted);
  if (!rules) {
    return refuse(ErrorCode::unknown_rules, "this server has no rules " + quote(wanted));
  }
  command::Create create{.setup = {.rules = *rules}};
  if (fields.has("sides")) create.setup.sides = fields.text("sides");
  if (fields.has("clock")) create.clock = read_clock(fields.object("clock"));
  if (fields.has("rated")) create.rated = fields.boolean("rated");
  return create;
}

MessageBody read_create(Fields& fields, const Account& author, command::Create create) {
  if (fields.has("position")) create.setup.position = fields.text("position");
  if (fields.has("rounds")) create.setup.rounds = fields.integer("rounds", 10, 500);
  if (fields.has("goal")) create.setup.goal = fields.integer("goal", 0, cube::max_goal);
  if (fields.has("listed")) create.listed = fields.boolean("listed");
  if (fields.has("ready_check")) create.ready_check = fields.boolean("ready_check");
  if (fields.has("seats")) {
    for (Fields& seat : fields.objects("seats", max_sides)) read_seat(seat, author, create);
  }
  return message::CreateTable{std::move(create)};
}

Party read_party(Fields fields) {
  Party party;
  party.code = read_id(fields, "code");
  party.size = fields.integer("size", Party::min_size, Party::max_size);
  fields.finish();
  return party;
}

MessageBody read_seek(Fields& fields, const Account& author, command::Create table) {
  Seek seek{.account = author, .table = std::move(table)};
  if (fields.has("fill_after_s"))
    seek.fill_after = Millis{second} * fields.integer("fill_after_s", 0, 3600);
  if (fields.has("party")) seek.party = read_party(fields.object("party"));
  return message::StartSeek{std::move(seek)};
}

std::optional<Cursor> read_cursor(Fields& fields, std::string_view name) {
  if (!fields.has(name)) return std::nullopt;
  auto cursor = Cursor::parse(fields.text(name));
  if (!cursor || !is_table_id(cursor->id)) fields.fail(name, "must be the 'next' of a page");
  return cursor;
}

TableFilter read_filter(Fields fields) {
  TableFilter filter{.after = read_cursor(fields, "after")};
  if (fields.has("game")) {
    const std::string family = fields.text("game");
    if (family != "chess" && family != "cube") fields.fail("game", "must be 'chess' or 'cube'");
    filter.family = family == "chess" ? game::Family::chess : game::Family::cube;
  }
  if (fields.has("show")) {
    const std::string stage = fields.text("show");
    if (stage != "open" && stage != "playing") fields.fail("show", "must be 'open' or 'playing'");
    filter.stage = stage == "open" ? Stage::open : Stage::playing;
  }
  if (fields.has("rated")) filter.rated = fields.boolean("rated");
  fields.finish();
  return filter;
}

LobbyQuery read_lobby_query(Fields& fields) {
  LobbyQuery query;
  query.listed = fields.has("filter") ? read_filter(fields.object("filter")) : TableFilter{};
  if (fields.has("listed") && !fields.boolean("listed")) query.listed.reset();
  query.invitations_after = read_cursor(fields, "invitations_after");
  return query;
}

std::optional<CommandBody> read_command(std::string_view type, Fields& fields) {
  using namespace command;
  if (type == "table.act") return Act{read_seq(fields, "seq"), fields.text("action")};
  if (type == "table.sit") return fields.has("side") ? Sit{read_side(fields)} : Sit{};
  if (type == "table.seat-ai") return SeatAi{read_side(fields), read_ai(fields)};
  if (type == "table.vacate") return Vacate{read_side(fields)};
  if (type == "table.close") return Close{};
  if (type == "table.resign") return Resign{};
  if (type == "table.claim") return Claim{read_seq(fields, "seq")};
  if (type == "table.auto-claim") return SetAutoClaim{fields.boolean("enabled")};
  if (type == "table.ready") return SetReady{fields.boolean("ready")};
  if (type == "table.decline") return Decline{};
  if (type == "table.abort") return Abort{};
  if (type == "table.offer") return MakeOffer{read_seq(fields, "seq"), read_offer(fields)};
  if (type == "table.reject-offer") return RejectOffer{read_offer(fields)};
  return std::nullopt;
}

Result<MessageBody> read_body(Fields& fields, const Account& author,
                              std::span<const game::Rules> rules) {
  using namespace message;
  const std::string type = fields.text("type");
  if (auto command = read_command(type, fields)) {
    return ToTable{read_table(fields), *std::move(command)};
  }
  if (type == "ping") return Ping{};
  if (type == "lobby.watch") return WatchLobby{read_lobby_query(fields)};
  if (type == "lobby.unwatch") return UnwatchLobby{};
  if (type == "table.create" || type == "seek.start") {
    const auto read_rest = type == "table.create" ? read_create : read_seek;
    return read_game(fields, rules).transform([&](auto game) {
      return read_rest(fields, author, std::move(game));
    });
  }
  if (type == "table.watch") {
    return WatchTable{read_table(fields), fields.has("after") ? read_seq(fields, "after") : 0};
  }
  if (type == "table.unwatch") return UnwatchTable{read_table(fields)};
  if (type == "table.rematch") return Rematch{read_table(fields)};
  if (type == "table.hint") return read_hint(fields);
  if (type == "seek.cancel") return CancelSeek{};
  if (type == "chat.join") return JoinChat{read_chat(fields)};
  if (type == "chat.leave") return LeaveChat{read_chat(fields)};
  if (type == "chat.say")
    return Say{read_chat(fields), fields.plain_text("text", max_chat_characters)};
  return refuse(ErrorCode::unknown_type, "there is no message of type " + quote(type));
}

}  // namespace

bool is_table_id(std::string_view text) {
  return text.size() == table_id_length && std::ranges::all_of(text, is_lower_or_digit);
}

bool is_client_id(std::string_view text) {
  const auto allowed = [](char c) {
    return is_lower_or_digit(c) || (c >= 'A' && c <= 'Z') || c == '_' || c == '-';
  };
  return !text.empty() && text.size() <= max_id_length && std::ranges::all_of(text, allowed);
}

ClientMessage parse_client_message(std::string_view text, const Account& author,
                                   std::span<const game::Rules> rules) {
  ClientMessage message;
  try {
    json::parse_options options;
    options.max_depth = max_depth;
    boost::system::error_code error;
    const json::value value = json::parse(text, error, {}, options);
    if (error) throw MalformedMessage("the message is not JSON: " + error.message());

    Fields fields(value, "");
    message.id = read_id(fields, "id");
    message.body = read_body(fields, author, rules);
    if (message.body) fields.finish();
  } catch (const MalformedMessage& fault) {
    message.body = refuse(ErrorCode::malformed_message, fault.what());
  }
  return message;
}

}  // namespace sixfold::server
