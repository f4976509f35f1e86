#pragma once

#include <boost/json/fwd.hpp>

#include "engine-core/base/error.hpp"
#include "engine-core/table/command.hpp"

// Commands and their refusals as they travel between nodes.
namespace sixfold {

boost::json::value to_json(const Command& command);
boost::json::value to_json(const command::Create& create);

// These throw if they cannot.
Command read_command(const boost::json::value& in);
command::Create read_create(const boost::json::value& in);

/// An answer that refuses.
boost::json::value to_json(const Error& refusal);

/// The refusal in an answer, if it has one. No answer at all is `unavailable`.
Result<void> read_verdict(const boost::json::value* answer);

}  // namespace sixfold
