#pragma once

#include <string>
#include <string_view>

#include "engine-core/table/codec.hpp"
#include "engine-core/table/event.hpp"

// Events as JSON, without their causes. `from_json<Event>` reads those of every earlier release.
namespace sixfold {

std::string_view name(CloseReason reason);

// Until their last callers use to_json.
std::string_view name(Offer offer);
std::string_view name(Presence presence);

boost::json::value to_json(const TimeControl& clock);
boost::json::value to_json(const Occupant& occupant);
boost::json::value to_json(const Event& event);

void read_json(JsonReader& in, TimeControl& clock);
void read_json(JsonReader& in, Ai& ai);
void read_json(JsonReader& in, Occupant& occupant);
void read_json(JsonReader& in, game::EndReason& reason);
void read_json(JsonReader& in, Event& event);

std::string event_text(const Event& event);

/// Throws if it cannot.
Event parse_event(std::string_view text, std::string cause);
Event read_event(const boost::json::value& in, std::string cause);

// For Boost.JSON's own conversions.
template <class T>
inline constexpr bool has_own_codec = std::is_same_v<T, Account> || std::is_same_v<T, Occupant> ||
                                      std::is_same_v<T, TimeControl> || std::is_same_v<T, Event>;

}  // namespace sixfold

namespace boost::json {

template <class T>
  requires sixfold::has_own_codec<T>
void tag_invoke(const value_from_tag& /*tag*/, value& out, const T& in) {
  using sixfold::to_json;
  out = to_json(in);
}

template <class T>
  requires sixfold::has_own_codec<T>
T tag_invoke(const value_to_tag<T>& /*tag*/, const value& in) {
  return sixfold::from_json<T>(in);
}

}  // namespace boost::json
