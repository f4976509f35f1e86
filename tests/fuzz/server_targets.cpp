#include "engine-core/base/text.hpp"
#include "engine-core/table/decide.hpp"
#include "engine-core/table/event_json.hpp"
#include "server/ws/client_message.hpp"
#include "server/ws/server_message.hpp"
#include "tests/fuzz/targets.hpp"

namespace sixfold::fuzz {
namespace {

using namespace server;

std::optional<CommandBody> command_in(const MessageBody& body) {
  if (const auto* create = std::get_if<command::Create>(&body)) return *create;
  if (const auto* message = std::get_if<message::ToTable>(&body)) return message->command;
  return std::nullopt;
}

}  // namespace

bool client_message(std::string_view input) {
  static const auto rules = game::built_in_rules();
  Table table("table");
  Time time = 0;
  bool all_read = true;
  for (const auto line : split(trim(input), '\n')) {
    time += 1000;
    const Account author{time % 2000 == 0 ? "bob" : "ann", "Name", false};
    const auto [id, body] = parse_client_message(line, author, rules);
    if (!body) {
      require(!body.error().message.empty(), "a refusal names its cause");
      require(parse_client_message(refusal_text(id, body.error()), author, rules).id == id,
              "a refusal is JSON, with the message's id");
      all_read = false;
    } else if (const auto command = command_in(*body)) {
      std::ignore = execute(table, {author, 0, id.value(), *command}, time);
    }
  }
  for (const Event& event : table.events()) {
    const auto written = to_json(event);
    require(to_json(from_json<Event>(written)) == written, "an event reads back");
  }
  return all_read;
}

}  // namespace sixfold::fuzz
