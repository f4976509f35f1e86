#include "server/lobby/seeks.hpp"

#include <algorithm>

#include "engine-core/table/decide.hpp"
#include "server/moderation/moderation.hpp"
#include "server/ratings/players.hpp"

namespace sixfold::server {
namespace {

/// To every node: a block that is newer than the account's seek.
struct SeekBlock {
  static constexpr std::string_view topic = "seek.block";
  std::string account_id;
  std::string other_id;
};
BOOST_DESCRIBE_STRUCT(SeekBlock, (), (account_id, other_id))

}  // namespace

Seeks::Seeks(Loop& loop, Relay& relay, Metrics& metrics, Lobby& lobby, Moderation& moderation,
             Players& players)
    : relay_(relay),
      lobby_(lobby),
      moderation_(moderation),
      players_(players),
      pool_(loop, relay, metrics) {
  relay.on<EndSeek>(std::bind_front(&Seeks::on_ended, this));
  relay.on<SeekBlock>([this](NodeId /*from*/, const SeekBlock& block) {
    pool_.block(block.account_id, block.other_id);
    // The seek may have to be sent to a pool again.
    const auto found = seekers_.find(block.account_id);
    if (found == seekers_.end() || !found->second.seek) return;
    found->second.seek->standing.blocked.insert(block.other_id);
  });
  relay.on_link(std::bind_front(&Seeks::on_link, this));
}

Awaitable<> Seeks::start(const Caller& caller, Subscriber subscriber, Seek seek) {
  CO_TRY(caller.require(Scope::play));
  CO_TRY(lobby_.quotas().count_request(caller));
  seek.account = caller.account();
  seek.table.origin = origin_of(caller.address);
  CO_TRY(check(seek));

  const std::string id = seek.account.id;
  const SeekNumber number = replace_seeker(id, subscriber);
  auto standing = co_await standing_for(seek);
  if (!is_current(id, number)) co_return Result<void>();
  if (!standing) {
    seekers_.erase(id);
    co_return std::unexpected(standing.error());
  }
  seek.standing = *std::move(standing);
  seek.since = now();
  seekers_.at(id).seek = std::move(seek);
  send_to_pool(seekers_.at(id));
  co_return Result<void>();
}

Result<void> Seeks::check(Seek& seek) {
  TRY_ASSIGN(const auto game, game_for(seek.table, seek.account));
  const int rivals = static_cast<int>(game->seats().size()) - 1;
  if (rivals == 0) return refuse(ErrorCode::not_allowed, "these rules have no opponents");
  seek.table.setup.sides = game->setup().sides;
  const auto holds_party = [&](const auto& team) { return std::ssize(team) >= seek.party->size; };
  if (seek.party && std::ranges::none_of(game::teams_of(seek.table.setup.sides), holds_party)) {
    return refuse(ErrorCode::not_allowed, "no team in this line-up holds such a party");
  }
  // Any seeker may become the host, and one who cannot would spoil the match for the others.
  TRY(lobby_.may_join(seek.account));
  return lobby_.quotas().check({seek.account.id, seek.table.origin}, {1, rivals});
}

SeekNumber Seeks::replace_seeker(const std::string& account_id, const Subscriber& subscriber) {
  if (const auto entry = seekers_.extract(account_id)) {
    const Seeker& replaced = entry.mapped();
    if (replaced.seek) relay_.send(relay_.leader(), RemoveSeek{account_id, replaced.number});
    if (replaced.subscriber != subscriber && !replaced.cancelled) {
      replaced.subscriber.tell(News(SeekEnded{}));
    }
  }
  const SeekNumber number = ++last_number_;
  seekers_.emplace(account_id, Seeker{subscriber, number});
  subscriber.hold("seek", {},
                  {lifetime_, std::bind_front(&Seeks::withdraw, this, account_id, number)});
  return number;
}

Awaitable<Standing> Seeks::standing_for(const Seek& seek) {
  const std::string speed(speed_of(seek.table.clock));
  CO_TRY_ASSIGN(const double rating,
                co_await players_.rating_of(seek.account.id, seek.table.setup.rules.id, speed));
  // Last, so that any later block finds the seek in the pool.
  CO_TRY_ASSIGN(auto blocked, co_await moderation_.blocks_of(seek.account.id));
  co_return Standing{rating, std::move(blocked)};
}

void Seeks::send_to_pool(const Seeker& seeker) {
  pooled_at_ = relay_.leader();
  relay_.send(pooled_at_, AddSeek{*seeker.seek, seeker.number, now() - seeker.seek->since});
}

void Seeks::cancel(const Caller& caller, const Subscriber& subscriber) {
  const auto found = seekers_.find(caller.account().id);
  if (found == seekers_.end() || found->second.subscriber != subscriber) return;
  auto& [account_id, seeker] = *found;
  seeker.cancelled = true;
  relay_.send(relay_.leader(), RemoveSeek{account_id, seeker.number});
  if (!seeker.seek) seekers_.erase(found);
}

void Seeks::withdraw(const std::string& account_id, SeekNumber number) {
  if (!is_current(account_id, number)) return;
  seekers_.erase(account_id);
  relay_.send(relay_.leader(), RemoveSeek{account_id, number});
}

void Seeks::forget(const std::string& account_id) {
  seekers_.erase(account_id);
  relay_.send(relay_.leader(), RemoveSeek{account_id});
}

void Seeks::block(const std::string& account_id, const std::string& other_id) {
  const SeekBlock block{account_id, other_id};
  relay_.send(relay_.self(), block);
  relay_.broadcast(block);
}

void Seeks::on_ended(NodeId /*from*/, const EndSeek& end) {
  if (!is_current(end.account_id, end.number)) return;
  const Seeker seeker = std::move(seekers_.extract(end.account_id).mapped());
  if (end.table || !seeker.cancelled) seeker.subscriber.tell(News(SeekEnded{end.table}));
}

void Seeks::on_link(const Relay::LinkChange& change) {
  if (change.node != pooled_at_ && relay_.leader() == pooled_at_) return;
  std::erase_if(seekers_, [](const auto& each) { return each.second.cancelled; });
  for (const auto& [account_id, seeker] : seekers_) {
    if (seeker.seek) send_to_pool(seeker);
  }
}

bool Seeks::is_current(const std::string& account_id, SeekNumber number) const {
  const auto found = seekers_.find(account_id);
  return found != seekers_.end() && found->second.number == number;
}

}  // namespace sixfold::server
