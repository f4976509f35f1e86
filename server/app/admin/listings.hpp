#pragma once

#include <string>

#include <boost/json/array.hpp>

// A listing's text for a terminal, which must not obey what players type.
namespace sixfold::server::admin {

/// Flat objects with the same keys, with each moment in them as ISO 8601 text.
boost::json::array with_dates(boost::json::array objects);

/// UTF-8 on one line: each control character becomes a space.
std::string printable(std::string_view text);

/// One or more flat objects in aligned columns, under their keys. An empty field shows as "-".
std::string in_columns(const boost::json::array& objects);

/// The same as one block for each object, for long text.
std::string in_blocks(const boost::json::array& objects);

}  // namespace sixfold::server::admin
