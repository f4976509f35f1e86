#pragma once

#include "server/runtime/subscriber.hpp"
#include "server/seats/hints.hpp"
#include "server/tables/tables.hpp"

// The text of what the server sends. protocol.schema.json describes each message.
namespace sixfold::server {

std::string hello_text(const Session& session, std::span<const game::Rules> rules,
                       std::span<const OfferedEngine> engines);
std::string heartbeat_text(Millis round_trip);
std::string status_text(bool available);
std::string announcement_text(const std::optional<std::string>& text);

std::string ack_text(const std::string& id);
std::string ack_text(const std::string& id, const Receipt& receipt);
std::string ack_text(const std::string& id, const Hint& hint);

/// The error's code in this protocol.
std::string_view protocol_code(const Error& error);
std::string refusal_text(const std::optional<std::string>& id, const Error& error);

/// Throws for news that has no message.
std::string news_text(const News& news);

}  // namespace sixfold::server
