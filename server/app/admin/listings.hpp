#pragma once

#include <boost/json/array.hpp>

#include "server/db/connection.hpp"

// Each gives flat objects with the same keys, which are the columns of the listing.
namespace sixfold::server::admin {

boost::json::array list_tables(db::Connection& connection);
boost::json::array list_nodes(db::Connection& connection);
boost::json::array list_sanctions(db::Connection& connection);
boost::json::array list_reports(db::Connection& connection, bool closed_too);

}  // namespace sixfold::server::admin
