#pragma once

#include <string>
#include <string_view>

#include <boost/json/array.hpp>

// Text for the operator's terminal, which must not obey what players have typed.
namespace sixfold::server::admin {

/// UTF-8 on one line: each control character becomes a space.
std::string printable(std::string_view text);

/// One or more flat objects in aligned columns, under their keys. An empty field shows as "-".
std::string in_columns(const boost::json::array& objects);

/// The same as one block for each object, for long text.
std::string in_blocks(const boost::json::array& objects);

}  // namespace sixfold::server::admin
