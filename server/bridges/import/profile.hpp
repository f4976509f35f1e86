#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sixfold::server::bridges::import {

/// What a site tells everyone about a player.
struct Profile {
  struct Rating {
    std::string kind;  ///< Such as "blitz".
    std::int64_t rating = 0;
    std::int64_t games = 0;
  };

  std::string site;
  std::string name;
  std::string title;
  std::string real_name;
  std::int64_t joined = 0;  ///< In seconds since 1970; 0 if it is not known.
  std::vector<Rating> ratings;
};

/// For a terminal.
std::vector<std::string> profile_lines(const Profile& profile);

/// The first line of a PGN file. The analysis board shows it, and to other readers it is an escape.
std::string profile_escape(const Profile& profile);

}  // namespace sixfold::server::bridges::import
