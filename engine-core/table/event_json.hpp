#pragma once

#include <optional>
#include <string_view>

#include <boost/json/fwd.hpp>

#include "engine-core/table/event.hpp"

// Events as JSON. The database stores the very text that clients receive.
namespace sixfold {

boost::json::value to_json(const Account& account);
boost::json::value to_json(const Occupant& occupant);
boost::json::value to_json(const std::optional<TimeControl>& clock);

std::string_view name(Offer offer);
std::string_view name(Presence presence);

// These leave out its cause.
boost::json::value to_json(const Event& event);
std::string event_text(const Event& event);

/// Reads what `event_text` wrote, in this release or an earlier one. Throws if it cannot.
Event parse_event(std::string_view text, std::string cause);
Event read_event(const boost::json::value& in, std::string cause);

}  // namespace sixfold
