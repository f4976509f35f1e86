#include "server/ws/client_message.hpp"

#include <array>

#include <boost/json/monotonic_resource.hpp>

#include "engine-core/base/text.hpp"

namespace sixfold::server {
namespace {

constexpr JsonField tournament_field{
    .name = "tournament", .valid = is_table_id, .expected = table_field.expected};

LobbyQuery read_lobby_query(JsonReader& in) {
  LobbyQuery query{in.get<TableFilter>({.name = "filter", .optional = true}),
                   in.get<std::optional<Cursor>>({"invitations_after"})};
  if (!in.get<std::optional<bool>>({"listed"}).value_or(true)) query.listed.reset();
  return query;
}

HintRequest read_hint_request(JsonReader& in) {
  HintRequest request{in.get<Seq>(seq_field), in.get<std::string>(engine_field)};
  in.read({.name = "lines", .optional = true, .least = 1, .most = HintRequest::max_lines},
          request.lines);
  return request;
}

Seek read_seek(JsonReader& in, game::Rules rules) {
  constexpr Millis second = 1000;
  Seek seek;
  seek.table = read_client_game(in, std::move(rules));
  const auto wait = in.get<std::optional<int>>({.name = "fill_after_s", .least = 0, .most = 3600});
  if (wait) seek.fill_after = *wait * second;
  in.read({"party"}, seek.party);
  return seek;
}

/// Gives anything once `in` has found a fault.
Result<MessageBody> read_body(JsonReader& in, const Account& author,
                              std::span<const game::Rules> offered) {
  using namespace message;
  const auto table = [&] { return in.get<TableId>(table_field); };
  const auto chat = [&] { return in.get<ChatId>({"chat"}); };
  const auto type = in.get<std::string>({"type"});

  if (auto command = read_client_command(in, type)) return ToTable{table(), *std::move(command)};
  if (type == "ping") return Ping{};
  if (type == "lobby.watch") return read_lobby_query(in);
  if (type == "lobby.unwatch") return UnwatchLobby{};
  if (type == "turns.watch") return WatchTurns{};
  if (type == "turns.unwatch") return UnwatchTurns{};
  if (type == "table.create" || type == "seek.start") {
    TRY_ASSIGN(game::Rules rules, find_offered(offered, in.get<std::string>({"rules"})));
    if (type == "seek.start") return read_seek(in, std::move(rules));
    return read_client_table(in, std::move(rules), author);
  }
  if (type == "table.watch") {
    return WatchTable{table(), in.get<Seq>({.name = "after", .optional = true, .least = 0}),
                      in.get<bool>({.name = "chances", .optional = true})};
  }
  if (type == "table.unwatch") return UnwatchTable{table()};
  if (type == "table.rematch") return Rematch{table()};
  if (type == "table.hint") return AskHint{table(), read_hint_request(in)};
  if (type == "seek.cancel") return CancelSeek{};
  if (type == "chat.join") return JoinChat{chat()};
  if (type == "chat.leave") return LeaveChat{chat()};
  if (type == "chat.say") return Chat::Say{chat(), in.get<std::string>({"text"})};
  if (type == "tournament.watch") {
    const auto page = in.get<std::optional<int>>({.name = "page", .least = 0});
    return WatchTournament{in.get<std::string>(tournament_field), page.value_or(1)};
  }
  if (type == "tournament.unwatch") return UnwatchTournament{in.get<std::string>(tournament_field)};
  return refuse(ErrorCode::unknown_type, "there is no message of type " + quote(type));
}

}  // namespace

ClientMessage parse_client_message(std::string_view text, const Account& author,
                                   std::span<const game::Rules> rules) {
  std::array<unsigned char, 1024> scratch;  // Enough for a move.
  boost::json::monotonic_resource memory(scratch.data(), scratch.size());
  const auto value = parse_input(text, "the message", &memory);
  if (!value) return {std::nullopt, std::unexpected(value.error())};

  JsonReader in(*value);
  ClientMessage message{in.get<std::string>(client_id_field("id"))};
  if (in.failed()) message.id.reset();
  message.body = read_body(in, author, rules);
  // Nothing is known of the other fields of a message with an unknown type or unknown rules.
  if (!message.body && !in.failed()) return message;
  if (auto read = in.finish(); !read) message.body = std::unexpected(std::move(read).error());
  return message;
}

}  // namespace sixfold::server
