#include "server/people/presence.hpp"

#include "server/hosting/relay/relay.hpp"

namespace sixfold::server {
namespace {

struct WhoIsPresent {
  static constexpr std::string_view topic = "presence.who";
  using Answer = Present;
  std::optional<std::vector<std::string>> among;
};
BOOST_DESCRIBE_STRUCT(WhoIsPresent, (), (among))

Awaitable<Present> at_once(Present present) { co_return present; }

/// Gives how many were there already.
int add_new(std::vector<std::string>& ids, const std::vector<std::string>& more) {
  ids.append_range(more);
  std::ranges::sort(ids);
  const auto twice = std::ranges::unique(ids);
  const auto count = static_cast<int>(twice.size());
  ids.erase(twice.begin(), twice.end());
  return count;
}

}  // namespace

PresenceList::PresenceList(Relay& relay) : relay_(relay) {
  relay.serve<WhoIsPresent>(
      [this](NodeId /*from*/, const WhoIsPresent& asked) { return at_once(here(asked.among)); });
}

void PresenceList::hold(const Account& account, const Subscriber& subscriber) {
  Sockets& sockets = account.guest ? guests_ : members_;
  const auto entry = sockets.try_emplace(account.id).first;
  ++entry->second;
  subscriber.hold("presence", {}, {lifetime_, [&sockets, entry] {
                                     if (--entry->second == 0) sockets.erase(entry);
                                   }});
}

Present PresenceList::here(const Wanted& wanted) const {
  Present present{.member_count = static_cast<int>(members_.size()),
                  .guest_count = static_cast<int>(guests_.size())};
  if (wanted) {
    std::ranges::copy_if(*wanted, std::back_inserter(present.members),
                         [&](const std::string& id) { return members_.contains(id); });
  } else {
    present.members.assign_range(std::views::keys(members_) | std::views::take(most_listed));
    present.guests.assign_range(std::views::keys(guests_) | std::views::take(most_listed));
  }
  return present;
}

asio::awaitable<Present> PresenceList::gather(Wanted wanted) {
  Present all = here(wanted);
  const WhoIsPresent question{std::move(wanted)};
  for (const NodeId node : relay_.others()) {
    const auto answer = co_await relay_.ask(node, question);
    if (!answer || !*answer) continue;
    const Present& there = **answer;
    all.member_count += there.member_count - add_new(all.members, there.members);
    all.guest_count += there.guest_count - add_new(all.guests, there.guests);
  }
  co_return all;
}

}  // namespace sixfold::server
