#pragma once

#include <boost/json/array.hpp>

#include "server/db/connection.hpp"

// What the operator can list, and its text for a terminal, which must not obey what players type.
namespace sixfold::server::admin {

// Each gives flat objects with the same keys, which are the columns of the listing.
boost::json::array list_tables(db::Connection& connection);
boost::json::array list_nodes(db::Connection& connection);
boost::json::array list_sanctions(db::Connection& connection);
boost::json::array list_reports(db::Connection& connection, bool closed_too);

/// UTF-8 on one line: each control character becomes a space.
std::string printable(std::string_view text);

/// One or more flat objects in aligned columns, under their keys. An empty field shows as "-".
std::string in_columns(const boost::json::array& objects);

/// The same as one block for each object, for long text.
std::string in_blocks(const boost::json::array& objects);

}  // namespace sixfold::server::admin
