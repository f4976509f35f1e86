#pragma once

#include <map>

#include "engine-core/table/account.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/subscriber.hpp"

namespace sixfold::server {

class Relay;

/// The ids of accounts that have a socket open.
struct Present {
  std::vector<std::string> members;
  std::vector<std::string> guests;
  /// Of all, listed or not. In a crowd, one who is at two nodes may count twice.
  int member_count = 0;
  int guest_count = 0;
};
BOOST_DESCRIBE_STRUCT(Present, (), (members, guests, member_count, guest_count))

/// Who has a socket open, on any node. The nodes are asked when someone wants to know, so coming
/// and going costs no message and no query. One that does not answer has nobody.
class PresenceList {
 public:
  static constexpr std::size_t most_listed = 200;  ///< Of members and of guests, for each node.

  explicit PresenceList(Relay& relay);

  /// The account is present for as long as the subscriber listens.
  void hold(const Account& account, const Subscriber& subscriber);

  asio::awaitable<Present> some() { return gather(std::nullopt); }

  /// Those of these members who are present.
  asio::awaitable<Present> among(std::vector<std::string> ids) { return gather(std::move(ids)); }

 private:
  using Wanted = std::optional<std::vector<std::string>>;
  using Sockets = std::map<std::string, int>;  ///< By account.

  [[nodiscard]] Present here(const Wanted& wanted) const;
  asio::awaitable<Present> gather(Wanted wanted);

  Relay& relay_;
  Sockets members_;
  Sockets guests_;
  std::shared_ptr<void> lifetime_ = std::make_shared<bool>();  ///< Subscriptions may outlive this.
};

}  // namespace sixfold::server
