#pragma once

#include <optional>
#include <string_view>

#include "engine-core/cube/lineup.hpp"
#include "engine-core/table/command.hpp"
#include "engine-core/table/event_json.hpp"

// Commands as JSON: from clients, as protocol.schema.json describes them, and between nodes, with
// `to_json` and `from_json`.
namespace sixfold {

bool is_table_id(std::string_view text);

/// Whether it can name a command, an account or a party.
bool is_client_id(std::string_view text);

constexpr JsonField table_field{
    .name = "table", .valid = is_table_id, .expected = "12 lower-case letters or digits"};

constexpr JsonField rounds_field{
    .name = "rounds", .least = cube::min_round_limit, .most = cube::max_round_limit};
constexpr JsonField goal_field{.name = "goal", .least = 0, .most = cube::max_goal};

constexpr JsonField client_id_field(std::string_view name) {
  return {.name = name,
          .valid = is_client_id,
          .expected = "1 to 64 letters, digits, hyphens or underscores"};
}

/// The command of a message of this type, such as "table.act". Empty if the type is not that of a
/// command that a client may send. The caller reads "id", "type" and "table".
std::optional<CommandBody> read_client_command(JsonReader& in, std::string_view type);

/// What "seek.start" and "table.create" have in common. The caller reads "rules", and finds them.
command::Create read_client_game(JsonReader& in, game::Rules rules);

/// A "table.create". An invitation has the id of its account alone.
command::Create read_client_table(JsonReader& in, game::Rules rules, const Account& author);

namespace command {
boost::json::value to_json(const CommandBody& body);
void read_json(JsonReader& in, CommandBody& body);
}  // namespace command

namespace game {
BOOST_DESCRIBE_STRUCT(Setup, (), (position, sides, rounds, goal))
boost::json::value to_json(const Setup& setup);
void read_json(JsonReader& in, Setup& setup);
}  // namespace game

}  // namespace sixfold
