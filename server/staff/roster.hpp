#pragma once

#include "server/staff/actor.hpp"

namespace sixfold::server::staff {

struct RosterRow {
  std::string person;  ///< As the list has them. It is never stored.
  std::string name;    ///< A free name for their account.
  /// Of a member who has the name that they would have got, and so may be they.
  std::optional<std::string> namesake;
};
BOOST_DESCRIBE_STRUCT(RosterRow, (), (person, name, namesake))

/// Reads a list of people in UTF-8: one to a line, or CSV with columns of names. A column of user
/// names is kept to, as is a line that is one already. Anyone else gets their first name and the
/// initial of their last, and a number if that is taken. A refusal names the line.
Result<std::vector<RosterRow>> read_roster(db::Connection& db, const Actor& actor,
                                           const std::string& text);

}  // namespace sixfold::server::staff
