#include "engine-core/table/command_json.hpp"

#include <array>

#include "engine-core/game/records/rules_file.hpp"

namespace sixfold {
namespace {

namespace json = boost::json;

/// In the order of CommandBody's alternatives. A client may send those that start with "table.".
constexpr auto command_types = std::to_array<std::string_view>(
    {"create",        "table.sit",        "table.seat-ai", "table.vacate",       "table.ready",
     "table.decline", "table.close",      "table.act",     "table.resign",       "table.abort",
     "table.claim",   "table.auto-claim", "table.offer",   "table.reject-offer", "take-hint",
     "set-presence",  "claim-absence",    "end",           "separate",           "change-account"});
static_assert(command_types.size() == std::variant_size_v<CommandBody>);

BOOST_DEFINE_ENUM_CLASS(SeatFor, me, ai, invite)

struct SeatRequest {
  Side side = 0;
  Ai ai;
  SeatFor occupant = SeatFor::me;
  std::string invited;
};

void read_json(JsonReader& in, SeatRequest& seat) {
  in.read(side_field, seat.side);
  seat.ai = in.as<Ai>();
  in.read({"occupant"}, seat.occupant);
  if (seat.occupant == SeatFor::invite) in.read(client_id_field("account"), seat.invited);
}

bool is_lower_or_digit(char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); }

}  // namespace

bool is_table_id(std::string_view text) {
  return text.size() == table_id_length && std::ranges::all_of(text, is_lower_or_digit);
}

bool is_client_id(std::string_view text) {
  constexpr std::size_t max_length = 64;
  const auto allowed = [](char c) {
    return is_lower_or_digit(c) || (c >= 'A' && c <= 'Z') || c == '_' || c == '-';
  };
  return !text.empty() && text.size() <= max_length && std::ranges::all_of(text, allowed);
}

std::optional<CommandBody> read_client_command(JsonReader& in, std::string_view type) {
  if (type == "table.seat-ai") return command::SeatAi{in.get<Side>(side_field), in.as<Ai>()};
  CommandBody body;
  if (!type.starts_with("table.") || !read_alternative(in, command_types, type, body)) return {};
  return body;
}

command::Create read_client_game(JsonReader& in, game::Rules rules) {
  command::Create create{.setup = {.rules = std::move(rules)}};
  in.read({.name = "sides", .optional = true}, create.setup.sides);
  in.read({"clock"}, create.clock);
  in.read({.name = "rated", .optional = true}, create.rated);
  return create;
}

command::Create read_client_table(JsonReader& in, game::Rules rules, const Account& author) {
  command::Create create = read_client_game(in, std::move(rules));
  in.read({.name = "position", .optional = true}, create.setup.position);
  in.read(rounds_field, create.setup.rounds);
  in.read(goal_field, create.setup.goal);
  in.read({.name = "listed", .optional = true}, create.listed);
  in.read({.name = "ready_check", .optional = true}, create.ready_check);
  const JsonField seats{.name = "seats", .optional = true, .most = side_field.most};
  for (const auto& [side, ai, occupant, invited] : in.get<std::vector<SeatRequest>>(seats)) {
    if (occupant == SeatFor::me) create.seats.push_back({side, author});
    if (occupant == SeatFor::ai) create.seats.push_back({side, ai});
    if (occupant == SeatFor::invite) create.invitations.push_back({side, {.id = invited}});
  }
  return create;
}

json::value command::to_json(const CommandBody& body) {
  using sixfold::to_json;
  json::value out = std::visit([](const auto& command) { return to_json(command); }, body);
  out.as_object()["type"] = command_types.at(body.index());
  return out;
}

void command::read_json(JsonReader& in, CommandBody& body) {
  const auto type = in.get<std::string>({"type"});
  if (!read_alternative(in, command_types, type, body))
    in.fail("type", "must be a type of command");
}

json::value game::to_json(const Setup& setup) {
  json::object out{{"rules", setup.rules.id}};
  if (setup.rules.profile) out["profile"] = records::write_rules(setup.rules);
  write_fields(out, setup);
  return out;
}

void game::read_json(JsonReader& in, Setup& setup) {
  auto rules = in.has("profile") ? records::read_rules(in.get<std::string>({"profile"}))
                                 : find_rules(in.get<std::string>({"rules"}));
  if (!rules) return in.fail("rules", "must be known: " + rules.error().message);
  setup.rules = *std::move(rules);
  sixfold::read_json(in, setup);
}

}  // namespace sixfold
