#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine-core/base/error.hpp"
#include "engine-core/table/table.hpp"
#include "server/lobby/lobby.hpp"
#include "server/lobby/people.hpp"
#include "server/seats/hint.hpp"
#include "server/seats/offered_engine.hpp"

// The text of what the server sends. protocol.schema.json describes each message.
namespace sixfold::server {

std::string session_text(const Account& account);
std::string hello_text(const Account& account, std::span<const game::Rules> rules,
                       std::span<const OfferedEngine> engines);
std::string ack_text(const std::string& id);
std::string ack_text(const std::string& id, const TableId& table, Seq seq);
std::string ack_text(const std::string& id, const Hint& hint);
std::string refusal_text(const std::optional<std::string>& id, const Error& refusal);

/// `events` are the table's last.
std::string update_text(const Table& table, std::span<const Event> events, Time now);

/// `kind` is "table" or "chat", and `id` says which.
std::string account_news_text(std::string_view kind, const std::string& id, const std::string& was,
                              const Account& account);

std::string watchers_text(const TableId& table, std::size_t count);
std::string rematch_text(const TableId& table, const TableId& next, const Account& by);
std::string seek_ended_text(const std::optional<TableId>& table);
std::string status_text(bool available);
std::string announcement_text(const std::optional<std::string>& text);
std::string chat_text(const std::string& chat, const std::string& room, bool history,
                      std::span<const ChatLine> lines);

/// The public part of `lobby_text`, apart so that it is made once for all who watch that page.
std::string listed_text(const Page& page, const TableFilter& filter);
std::string lobby_text(std::string_view listed, Tables own, const Page& invitations);

}  // namespace sixfold::server
