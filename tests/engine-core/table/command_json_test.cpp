#include "engine-core/table/command_json.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <doctest/doctest.h>

#include "tests/engine-core/table/fixtures.hpp"

using namespace sixfold;

namespace {

Result<CommandBody> from_client(std::string_view type, std::string_view fields) {
  const auto value = boost::json::parse(fields);
  JsonReader in(value);
  const auto body = type == "table.create"
                        ? read_client_table(in, game::find_rules("chess").value(), {.id = "a"})
                        : read_client_command(in, type);
  if (!body) return refuse(ErrorCode::unknown_type, "unknown");
  return in.finish().transform([&] { return *body; });
}

std::string fault_of(std::string_view type, std::string_view fields) {
  const auto body = from_client(type, fields);
  return body ? "" : body.error().message;
}

struct Report {
  std::string reason;
  std::vector<std::string> tags;
  bool urgent = true;

  static constexpr JsonField json_fields[]{{.name = "reason", .plain = PlainText::line, .most = 3},
                                           {.name = "tags", .optional = true, .most = 1},
                                           {.name = "urgent", .optional = true}};
};
BOOST_DESCRIBE_STRUCT(Report, (), (reason, tags, urgent))

}  // namespace

TEST_CASE("a client can set no field and send no command that is the server's") {
  CHECK(fault_of("table.sit", R"({"blocked":[]})") == "'blocked' is not a field of this message");
  CHECK(fault_of("table.decline", R"({"reason":"x"})").starts_with("'reason' is not a field"));
  CHECK(fault_of("table.act", R"({"seq":1,"action":"e4","hurried":true})").starts_with("'hurr"));
  for (const std::string field : {"seed", "rematch", "origin", "invitations", "profile"}) {
    CHECK(fault_of("table.create", "{\"" + field + "\":1}").starts_with("'" + field + "' is not"));
  }
  for (const std::string type : {"create", "take-hint", "set-presence", "claim-absence", "end",
                                 "separate", "change-account"}) {
    CHECK(fault_of(type, "{}") == "unknown");
  }
}

TEST_CASE("a client's fault names the field and what it should be") {
  CHECK(fault_of("table.sit", R"({"side":null})").empty());
  CHECK(fault_of("table.sit", "[]") == "a message must be a JSON object");
  CHECK(fault_of("table.vacate", "{}") == "'side' is missing");
  CHECK(fault_of("table.vacate", R"({"side":7})") == "'side' must be a whole number from 1 to 6");
  CHECK(fault_of("table.offer", R"({"seq":1,"offer":"bribe"})") ==
        "'offer' must be 'stop' or 'take-back'");
  CHECK(fault_of("table.create", R"({"clock":{"days":1,"initial_ms":5000}})") ==
        "'clock.initial_ms' is not a field of this message");
  CHECK(fault_of("table.create", R"({"seats":[{"side":1,"occupant":"me"},{"side":2}]})") ==
        "'seats[1].occupant' is missing");
}

TEST_CASE("an outside engine's stand-in has the top level unless one is asked for") {
  const auto level_of = [](std::string_view fields) {
    return std::get<command::SeatAi>(from_client("table.seat-ai", fields).value()).ai.level;
  };
  CHECK(level_of(R"({"side":1})") == 3);
  CHECK(level_of(R"({"side":1,"engine":"e"})") == 8);
  CHECK(level_of(R"({"side":1,"engine":"e","level":2})") == 2);
}

TEST_CASE("plain text is trimmed, counted in characters and free of controls") {
  const auto read = [](std::string_view text) {
    const auto report = read_input<Report>(boost::json::parse(text));
    return report ? boost::json::serialize(to_json(*report)) : report.error().message;
  };
  CHECK(read(R"({"reason":" é\té ","urgent":false})") == R"({"reason":"é é","urgent":false})");
  CHECK(read(R"({"reason":"abcd"})") == "'reason' must have 1 to 3 characters");
  CHECK(read(R"({"reason":"a\nb"})") == "'reason' must hold no control character");
  CHECK(read(R"({"reason":"a","tags":["a","b"]})") == "'tags' must be an array of at most 1 items");
}

TEST_CASE("every command crosses between nodes whole") {
  const auto relay = [](CommandBody body) {
    const Command sent{.author = {"a", "Ann", false, true}, .id = "1", .body = std::move(body)};
    auto received = from_json<Command>(to_json(sent));
    CHECK(received.author == sent.author);
    CHECK(received.body.index() == sent.body.index());
    CHECK(to_json(received) == to_json(sent));
    return received.body;
  };
  boost::mp11::mp_for_each<boost::mp11::mp_pop_front<CommandBody>>(relay);
  CHECK(std::get<command::Sit>(relay(command::Sit{2, {"b"}})).blocked.contains("b"));
  CHECK(std::get<command::Decline>(relay(command::Decline{"later"})).reason == "later");
  const game::Setup setup{.rules = game::find_rules("classic").value(), .sides = "14", .goal = 7};
  const auto create =
      std::get<command::Create>(relay(command::Create{.setup = setup, .seed = ~0ULL}));
  CHECK(create.seed == ~0ULL);
  CHECK(create.setup.rules.id == setup.rules.id);
  CHECK(create.setup.sides == "14");
  CHECK(create.setup.goal == 7);
}

TEST_CASE("a table refuses a clock outside the limits") {
  const auto opens = [](TimeControl clock) {
    return game_for({.setup = {game::find_rules("chess").value()}, .clock = clock}, {}).has_value();
  };
  CHECK(opens({1000, 180'000}));
  CHECK(opens(TimeControl::days_per_move(14)));
  CHECK_FALSE(opens({999, 0}));
  CHECK_FALSE(opens({3 * 3'600'000 + 1, 0}));
  CHECK_FALSE(opens({1000, 180'001}));
  CHECK_FALSE(opens(TimeControl::days_per_move(15)));
}
