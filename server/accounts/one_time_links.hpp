#pragma once

#include "server/accounts/accounts_sql.hpp"

// Links that work once, within a week. The token goes in an address's fragment, which reaches no
// log.
namespace sixfold::server {

struct OneTimeLink {
  std::string path;  ///< Such as "/reset#TOKEN".
  Time expires_at = 0;
};
BOOST_DESCRIBE_STRUCT(OneTimeLink, (), (path, expires_at))

namespace sql {

/// Nothing if the site has an admin.
std::optional<OneTimeLink> new_first_admin_link(db::Connection& db);

/// Refuses a token that is not such a link's. Otherwise it ends them all.
Result<void> use_first_admin_link(db::Connection& db, const std::string& token);

/// It takes the place of the member's last, and ends when their password changes.
OneTimeLink new_reset_link(db::Connection& db, const Member& member);

/// The member whose password this token may set.
Result<Member> find_reset_link(db::Connection& db, const std::string& token);

}  // namespace sql
}  // namespace sixfold::server
