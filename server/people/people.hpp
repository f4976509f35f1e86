#pragma once

#include "server/accounts/download_limit.hpp"
#include "server/db/pool.hpp"

namespace sixfold::server {

class PresenceList;

/// A member, as the caller sees them.
struct Acquaintance {
  Account account;
  bool online = false;  ///< With a page open or, if a bot, a stream.
  bool followed = false;
};
BOOST_DESCRIBE_STRUCT(Acquaintance, (), (account, online, followed))

/// Finding and following members. Only the follower knows whom they follow. A list has those who
/// are online first, and leaves out the caller, the banned, and anyone with whom they have a block.
class People {
 public:
  static constexpr int max_followed = 500;
  static constexpr int most_found = 30;

  using List = Awaitable<std::vector<Acquaintance>>;

  People(db::Pool& pool, PresenceList& presence, DownloadLimit& downloads)
      : pool_(pool), presence_(presence), downloads_(downloads) {}

  /// Those whose names hold `part`, in any letter case. With no part, some who are online.
  List find(const Caller& caller, std::string part);

  List followed(const Caller& caller);
  Awaitable<> follow(const Caller& caller, std::string player);
  Awaitable<> unfollow(const Caller& caller, std::string player);

 private:
  List with_presence(std::vector<Acquaintance> people);

  db::Pool& pool_;
  PresenceList& presence_;
  DownloadLimit& downloads_;
};

}  // namespace sixfold::server
