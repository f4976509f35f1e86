#include "server/lobby/seekers.hpp"

#include <algorithm>

#include "engine-core/table/decide.hpp"
#include "server/ws/server_message.hpp"

namespace sixfold::server {

Seekers::Seekers(Loop& loop, Relay& relay, Metrics& metrics, Lobby& lobby, Doorway& doorway,
                 People& people)
    : lobby_(lobby),
      people_(people),
      pool_(loop, relay, metrics, doorway,
            {std::bind_front(&Seekers::on_ended, this), [this] { add_again(); },
             std::bind_front(&Seekers::on_blocked, this)}) {}

void Seekers::start(net::Socket& socket, Seek seek, Done done) {
  const std::string id = seek.account.id;
  const auto game = game_for(seek.table, seek.account);
  if (!game) return done(std::unexpected(game.error()));
  const int rivals = static_cast<int>((*game)->seats().size()) - 1;
  if (rivals == 0) return done(refuse(ErrorCode::not_allowed, "these rules have no opponents"));
  seek.table.setup.sides = (*game)->setup().sides;
  const auto holds_party = [&](const auto& team) { return std::ssize(team) >= seek.party->size; };
  if (seek.party && std::ranges::none_of(game::teams_of(seek.table.setup.sides), holds_party)) {
    return done(refuse(ErrorCode::not_allowed, "no team in this line-up holds such a party"));
  }

  // Any seeker may become the host, and one who cannot would spoil the match for the others.
  auto room = lobby_.may_join(seek.account).and_then([&] {
    return lobby_.quotas().check({id, seek.table.origin}, {1, rivals});
  });
  if (!room) return done(std::move(room));

  const Seeker replaced = std::exchange(seekers_[id], {&socket, ++started_});
  if (replaced.seek) pool_.remove(id, replaced.number);
  if (replaced.socket != nullptr && replaced.socket != &socket && !replaced.cancelled) {
    replaced.socket->send(net::share(seek_ended_text(std::nullopt)));
  }

  const std::string rules = seek.table.setup.rules.id;
  const std::string speed(speed_of(seek.table.clock));
  people_.standing(id, rules, speed,
                   [this, id = id, number = started_, seek = std::move(seek),
                    done = std::move(done)](auto standing) mutable {
                     if (!is_current(id, number)) return done({});
                     if (!standing) {
                       seekers_.erase(id);
                       return done(std::unexpected(standing.error()));
                     }
                     seek.standing = *std::move(standing);
                     seek.since = now();
                     pool_.add(seek, number);
                     seekers_.at(id).seek = std::move(seek);
                     done({});
                   });
}

void Seekers::cancel(const net::Socket& socket, const std::string& account_id) {
  const auto found = seekers_.find(account_id);
  if (found == seekers_.end() || found->second.socket != &socket) return;
  if (!found->second.seek) return leave(socket, account_id);
  found->second.cancelled = true;
  pool_.remove(account_id, found->second.number);
}

void Seekers::leave(const net::Socket& socket, const std::string& account_id) {
  const auto found = seekers_.find(account_id);
  if (found == seekers_.end() || found->second.socket != &socket) return;
  pool_.remove(account_id, found->second.number);
  seekers_.erase(found);
}

void Seekers::forget(const std::string& account_id) {
  seekers_.erase(account_id);
  pool_.remove(account_id, std::nullopt);
}

void Seekers::on_ended(const std::string& account_id, SeekPool::Number number,
                       const std::optional<TableId>& table) {
  if (!is_current(account_id, number)) return;
  const Seeker seeker = std::move(seekers_.extract(account_id).mapped());
  if (table || !seeker.cancelled) seeker.socket->send(net::share(seek_ended_text(table)));
}

void Seekers::on_blocked(const std::string& account_id, const std::string& other_id) {
  const auto found = seekers_.find(account_id);
  if (found == seekers_.end() || !found->second.seek) return;
  found->second.seek->standing.blocked.insert(other_id);
}

void Seekers::add_again() {
  std::erase_if(seekers_, [](const auto& each) { return each.second.cancelled; });
  for (const auto& [account_id, seeker] : seekers_) {
    if (seeker.seek) pool_.add(*seeker.seek, seeker.number);
  }
}

bool Seekers::is_current(const std::string& account_id, SeekPool::Number number) const {
  const auto found = seekers_.find(account_id);
  return found != seekers_.end() && found->second.number == number;
}

}  // namespace sixfold::server
