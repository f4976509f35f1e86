#include "server/api/client_message.hpp"

#include <algorithm>
#include <limits>

#include <boost/json/parse.hpp>

#include "server/api/fields.hpp"
#include "sixfold/base/text.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

constexpr std::size_t max_depth = 8;
constexpr std::size_t max_id_length = 64;
constexpr int max_sides = 6;

bool is_lower_or_digit(char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); }

std::string read_id(Fields& fields) {
  std::string id = fields.text("id");
  const auto allowed = [](char c) {
    return is_lower_or_digit(c) || (c >= 'A' && c <= 'Z') || c == '_' || c == '-';
  };
  if (id.empty() || id.size() > max_id_length || !std::ranges::all_of(id, allowed)) {
    fields.fail("id", "must be 1 to 64 letters, digits, hyphens or underscores");
  }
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

Ai read_ai(Fields& fields) {
  return fields.has("level") ? Ai{fields.integer("level", min_level, max_level)} : Ai{};
}

TimeControl read_clock(Fields fields) {
  constexpr int second = 1000;
  const TimeControl clock{fields.integer("initial_ms", second, 3 * 3600 * second),
                          fields.integer("increment_ms", 0, 180 * second)};
  fields.finish();
  return clock;
}

event::Seated read_seat(Fields& fields, const Account& author) {
  event::Seated seat{read_side(fields), read_ai(fields)};
  const std::string occupant = fields.text("occupant");
  if (occupant != "me" && occupant != "ai") fields.fail("occupant", "must be 'me' or 'ai'");
  if (occupant == "me") seat.occupant = author;
  fields.finish();
  return seat;
}

Refusable<MessageBody> read_create(Fields& fields, const Account& author,
                                   std::span<const game::Rules> offered) {
  const std::string wanted = fields.text("rules");
  const auto rules = std::ranges::find_if(
      offered, [&](const game::Rules& rules) { return rules.key == wanted || rules.id == wanted; });
  if (rules == offered.end()) {
    return refuse({ErrorCode::unknown_rules, "this server has no rules " + quote(wanted)});
  }

  command::Create create{.setup = {.rules = *rules}};
  if (fields.has("position")) create.setup.position = fields.text("position");
  if (fields.has("sides")) create.setup.sides = fields.text("sides");
  if (fields.has("rounds")) create.setup.rounds = fields.integer("rounds", 10, 500);
  if (fields.has("clock")) create.clock = read_clock(fields.object("clock"));
  if (fields.has("rated")) create.rated = fields.boolean("rated");
  if (fields.has("listed")) create.listed = fields.boolean("listed");
  if (fields.has("seats")) {
    for (Fields& seat : fields.objects("seats", max_sides)) {
      create.seats.push_back(read_seat(seat, author));
    }
  }
  return message::CreateTable{std::move(create)};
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
  return std::nullopt;
}

Refusable<MessageBody> read_body(Fields& fields, const Account& author,
                                 std::span<const game::Rules> rules) {
  using namespace message;
  const std::string type = fields.text("type");
  if (auto command = read_command(type, fields)) {
    return ToTable{read_table(fields), *std::move(command)};
  }
  if (type == "ping") return Ping{};
  if (type == "lobby.watch") return WatchLobby{true};
  if (type == "lobby.unwatch") return WatchLobby{false};
  if (type == "table.create") return read_create(fields, author, rules);
  if (type == "table.watch") {
    return WatchTable{read_table(fields), fields.has("after") ? read_seq(fields, "after") : 0};
  }
  if (type == "table.unwatch") return UnwatchTable{read_table(fields)};
  return refuse(RefusalCode::unknown_type, "there is no message of type " + quote(type));
}

}  // namespace

bool is_table_id(std::string_view text) {
  return text.size() == table_id_length && std::ranges::all_of(text, is_lower_or_digit);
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
    message.id = read_id(fields);
    message.body = read_body(fields, author, rules);
    if (message.body) fields.finish();
  } catch (const MalformedMessage& fault) {
    message.body = refuse(RefusalCode::malformed_message, fault.what());
  }
  return message;
}

}  // namespace sixfold::server
