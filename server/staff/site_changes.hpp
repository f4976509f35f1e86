#pragma once

#include "server/settings/site_settings.hpp"
#include "server/staff/actor.hpp"

// An admin's acts on the site's settings.
namespace sixfold::server::staff {

Result<void> change_site(db::Connection& db, const Actor& actor, const SiteChoices& choices);

/// A PNG file of each LogoSize, in Base64.
struct Logo {
  std::string small;
  std::string large;
};
BOOST_DESCRIBE_STRUCT(Logo, (), (small, large))

/// With none, the site has Sixfold's own again.
Result<void> set_logo(db::Connection& db, const Actor& actor, const std::optional<Logo>& logo);

Result<std::string> invitation_code(db::Connection& db, const Actor& actor);

/// The old code lets nobody in any more.
Result<std::string> renew_invitation_code(db::Connection& db, const Actor& actor);

}  // namespace sixfold::server::staff
