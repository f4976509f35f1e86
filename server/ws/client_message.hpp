#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "engine-core/base/error.hpp"
#include "engine-core/table/command.hpp"
#include "server/chat/chat_rooms.hpp"
#include "server/lobby/lobby.hpp"
#include "server/lobby/matchmaker.hpp"
#include "server/seats/hint.hpp"

// What clients send. protocol.schema.json describes each message.
namespace sixfold::server {

bool is_table_id(std::string_view text);

/// Whether it can name a command or a party: 1 to 64 letters, digits, hyphens or underscores.
bool is_client_id(std::string_view text);

namespace message {

struct Ping {};

struct WatchLobby {
  LobbyQuery query;
};

struct UnwatchLobby {};

struct WatchTable {
  TableId table;
  Seq after = 0;
};

struct UnwatchTable {
  TableId table;
};

struct CreateTable {
  command::Create create;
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

struct StartSeek {
  Seek seek;
};

struct CancelSeek {};

struct JoinChat {
  ChatId chat;
};

struct LeaveChat {
  ChatId chat;
};

struct Say {
  ChatId chat;
  std::string text;
};

}  // namespace message

using MessageBody =
    std::variant<message::Ping, message::WatchLobby, message::UnwatchLobby, message::WatchTable,
                 message::UnwatchTable, message::CreateTable, message::ToTable, message::Rematch,
                 message::AskHint, message::StartSeek, message::CancelSeek, message::JoinChat,
                 message::LeaveChat, message::Say>;

template <class... Kinds>
bool is_one_of(const MessageBody& message) {
  return (std::holds_alternative<Kinds>(message) || ...);
}

struct ClientMessage {
  std::optional<std::string> id;  ///< Missing only from a message that is refused.
  Result<MessageBody> body;
};

/// Reads a message from `author`, on a server that offers these rules.
ClientMessage parse_client_message(std::string_view text, const Account& author,
                                   std::span<const game::Rules> rules);

}  // namespace sixfold::server
