#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include <boost/json/fwd.hpp>

#include "engine-core/table/event.hpp"

// Reads JSON that a server wrote, for the database or for another node. Each function throws if it
// cannot, and passes over fields that it does not know.
namespace sixfold {

/// Whether the object has this field, with a value other than null.
bool has_field(const boost::json::value& in, std::string_view key);

std::string text_at(const boost::json::value& in, std::string_view key);
int int_at(const boost::json::value& in, std::string_view key);
std::set<std::string> texts_at(const boost::json::value& in, std::string_view key);

/// What `texts_at` reads.
boost::json::value array_of(const std::set<std::string>& texts);

Account read_account(const boost::json::value& in);
Occupant read_occupant(const boost::json::value& in);
std::optional<TimeControl> read_time_control(const boost::json::value& in);

}  // namespace sixfold
