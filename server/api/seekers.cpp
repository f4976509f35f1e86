#include "server/api/seekers.hpp"

#include "server/api/client_message.hpp"
#include "server/api/server_message.hpp"
#include "server/runtime/secrets.hpp"
#include "server/tables/decide.hpp"

namespace sixfold::server {

void Seekers::start(net::Socket& socket, Seek seek, Done done) {
  const std::string id = seek.account.id;
  const auto game = game_for(seek.table, seek.account);
  if (!game) return done(std::unexpected(game.error()));
  const int rivals = static_cast<int>((*game)->seats().size()) - 1;
  if (rivals == 0) return done(refuse(RefusalCode::not_allowed, "these rules have no opponents"));
  seek.table.setup.sides = (*game)->setup().sides;

  // Any seeker may become the host, and one who cannot would spoil the match for the others.
  if (auto room = lobby_.reserve(id, {1, rivals}); !room) return done(std::move(room));
  lobby_.release(id, {1, rivals});

  matchmaker_.remove(id);
  const Seeker replaced = std::exchange(seekers_[id], {&socket, ++started_});
  if (replaced.socket != nullptr && replaced.socket != &socket) {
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
                       return done(refuse(standing.error()));
                     }
                     seek.standing = *std::move(standing);
                     seek.since = now();
                     matchmaker_.add(std::move(seek));
                     match_soon();
                     done({});
                   });
}

void Seekers::cancel(const net::Socket& socket, const std::string& account_id) {
  const auto found = seekers_.find(account_id);
  if (found != seekers_.end() && !found->second.matched) leave(socket, account_id);
}

void Seekers::leave(const net::Socket& socket, const std::string& account_id) {
  const auto found = seekers_.find(account_id);
  if (found != seekers_.end() && found->second.socket == &socket) forget(account_id);
}

void Seekers::forget(const std::string& account_id) {
  seekers_.erase(account_id);
  matchmaker_.remove(account_id);
}

void Seekers::match_soon() {
  if (matching_.pending() || matchmaker_.empty()) return;
  matching_.start(matching_interval, [this] {
    for (auto& table : matchmaker_.match(now(), random_number())) open(std::move(table));
    match_soon();
  });
}

void Seekers::open(command::Create table) {
  std::map<std::string, std::uint64_t> party;
  for (const auto& [side, occupant] : table.seats) {
    if (const auto* person = std::get_if<Account>(&occupant)) {
      seekers_.at(person->id).matched = true;
      party[person->id] = seekers_.at(person->id).number;
    }
  }
  const TableId id = random_text(table_id_length);
  const Account host = std::get<Account>(table.seats.front().occupant);
  doorway_.execute(id, {.author = host, .body = std::move(table)},
                   [this, id = id, party = std::move(party)](const auto& opened) {
                     const auto text =
                         net::share(seek_ended_text(opened ? std::optional(id) : std::nullopt));
                     for (const auto& [account, number] : party) {
                       if (is_current(account, number))
                         seekers_.extract(account).mapped().socket->send(text);
                     }
                   });
}

bool Seekers::is_current(const std::string& account_id, std::uint64_t number) const {
  const auto found = seekers_.find(account_id);
  return found != seekers_.end() && found->second.number == number;
}

}  // namespace sixfold::server
