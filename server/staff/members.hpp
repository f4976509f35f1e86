#pragma once

#include "server/accounts/one_time_links.hpp"
#include "server/staff/actor.hpp"

// An admin's acts on accounts.
namespace sixfold::server::staff {

/// Makes the actor, who needs no role for it, the site's first admin.
Result<void> claim_site(db::Connection& db, const Actor& actor, const std::string& token);

/// In the browser, the last admin cannot step down.
Result<void> set_role(db::Connection& db, const Actor& actor, const std::string& player, Role role);

Result<OneTimeLink> make_reset_link(db::Connection& db, const Actor& actor,
                                    const std::string& player);

/// Also ends the member's logins and tokens.
Result<void> set_password(db::Connection& db, const Actor& actor, const std::string& player,
                          const std::string& hash);

struct NewLogin {
  std::string name;
  std::string password;  ///< Shown this once.
  std::string hash;
  std::string id;
};
BOOST_DESCRIBE_STRUCT(NewLogin, (), (name, password))

/// Each takes a tenth of a second to hash.
constexpr std::size_t max_new_members = 100;

/// Logins that lack only their hashes. Refuses all if one name cannot be registered. They follow
/// from the secret `seed`, so a request whose answer was lost can be repeated.
Result<std::vector<NewLogin>> plan_logins(db::Connection& db, const Actor& actor,
                                          const std::vector<std::string>& names,
                                          const std::string& seed);

/// All or none.
Result<void> add_members(db::Connection& db, const Actor& actor,
                         const std::vector<NewLogin>& logins);

}  // namespace sixfold::server::staff
