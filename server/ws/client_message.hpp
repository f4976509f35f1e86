#pragma once

#include <variant>

#include "server/chat/chat.hpp"
#include "server/lobby/lobby_feed.hpp"
#include "server/lobby/matchmaker.hpp"
#include "server/seats/hints.hpp"

// What clients send. protocol.schema.json describes each message.
namespace sixfold::server {

namespace message {

struct Ping {};

struct UnwatchLobby {};

struct WatchTurns {};

struct UnwatchTurns {};

struct WatchTable {
  TableId table;
  Seq after = 0;
  bool chances = false;
};

struct UnwatchTable {
  TableId table;
};

struct ToTable {
  TableId table;
  CommandBody command;
};

struct Rematch {
  TableId table;
};

struct AskHint {
  TableId table;
  HintRequest request;
};

struct CancelSeek {};

struct JoinChat {
  ChatId chat;
};

struct LeaveChat {
  ChatId chat;
};

struct WatchTournament {
  std::string tournament;
  int page = 1;
};

struct UnwatchTournament {
  std::string tournament;
};

}  // namespace message

using MessageBody =
    std::variant<message::Ping, LobbyQuery, message::UnwatchLobby, message::WatchTable,
                 message::UnwatchTable, command::Create, message::ToTable, message::Rematch,
                 message::AskHint, Seek, message::CancelSeek, message::JoinChat, message::LeaveChat,
                 Chat::Say, message::WatchTournament, message::UnwatchTournament,
                 message::WatchTurns, message::UnwatchTurns>;

struct ClientMessage {
  std::optional<std::string> id;  ///< Missing only from a message that is refused.
  Result<MessageBody> body;
};

/// Reads a message from `author`, on a server that offers these rules.
ClientMessage parse_client_message(std::string_view text, const Account& author,
                                   std::span<const game::Rules> rules);

}  // namespace sixfold::server
