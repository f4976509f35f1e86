#include "server/lobby/doorway.hpp"

#include <algorithm>

namespace sixfold::server {

void Doorway::execute(const TableId& id, Command command, OnExecuted done) {
  const auto* create = std::get_if<command::Create>(&command.body);
  if (create == nullptr || create->invitations.empty()) {
    return execute_within_limits(id, std::move(command), std::move(done));
  }

  std::vector<std::string> ids;
  ids.reserve(create->invitations.size());
  for (const auto& invitation : create->invitations) ids.push_back(invitation.account.id);
  const std::string inviter = command.author.id;
  people_.find_invitees(
      std::move(ids), inviter,
      [this, id = id, command = std::move(command), done = std::move(done)](auto found) mutable {
        if (!found) return done(refuse(found.error()));
        for (auto& [side, account] : std::get<command::Create>(command.body).invitations) {
          const auto known = std::ranges::find(*found, account.id, &Account::id);
          // One answer for both, so that a block is not given away.
          if (known == found->end()) {
            return done(refuse(RefusalCode::no_such_account, "that player cannot be invited"));
          }
          account = *known;
        }
        execute_within_limits(id, std::move(command), std::move(done));
      });
}

void Doorway::execute_within_limits(const TableId& id, Command command, OnExecuted done) {
  const auto* create = std::get_if<command::Create>(&command.body);
  const auto* seat = std::get_if<command::SeatAi>(&command.body);
  if (create == nullptr && seat == nullptr) {
    return directory_.execute(id, std::move(command), std::move(done));
  }
  if (seat != nullptr && !lobby_.contains(id)) {
    // If the table is live after all, the lobby knows it by the time that it can be read.
    return directory_.read(id, [this, id = id, command = std::move(command),
                                done = std::move(done)](const auto& table) mutable {
      if (!table) return done(std::unexpected(table.error()));
      if (!lobby_.contains(id)) return directory_.execute(id, std::move(command), std::move(done));
      execute_within_limits(id, std::move(command), std::move(done));
    });
  }

  const std::string host = command.author.id;
  const auto share = create != nullptr ? share_for(id, *create) : share_for(id, *seat);
  if (!share) return done(std::unexpected(share.error()));
  if (seat != nullptr) {
    done = [this, seating = seating_.insert(id), done = std::move(done)](auto result) mutable {
      seating_.erase(seating);
      done(std::move(result));
    };
  }
  reservations_.reserve(host, *share,
                        [this, id = id, command = std::move(command),
                         done = std::move(done)](Refusable<Task> release) mutable {
                          if (!release) return done(std::unexpected(release.error()));
                          directory_.execute(id, std::move(command),
                                             [release = *std::move(release),
                                              done = std::move(done)](auto result) mutable {
                                               release();
                                               done(std::move(result));
                                             });
                        });
}

Refusable<Lobby::Share> Doorway::share_for(const TableId& id, const command::Create& create) const {
  if (lobby_.contains(id)) return {};
  Lobby::Share share{.tables = 1};
  for (const event::Seated& seat : create.seats) {
    const Ai* ai = std::get_if<Ai>(&seat.occupant);
    if (ai == nullptr) continue;
    const auto offered = require_engine(engines_, ai->engine, create.setup.rules.id);
    if (!offered) return std::unexpected(offered.error());
    ++share.ai_seats;
  }
  if (share.ai_seats > 0 && share.ai_seats == std::ssize(create.seats)) {
    const auto game = game::start(create.setup);
    if (game && std::ssize((*game)->seats()) == share.ai_seats) share.ai_tables = 1;
  }
  return share;
}

Refusable<Lobby::Share> Doorway::share_for(const TableId& id, const command::SeatAi& seat) const {
  const TableSummary* table = lobby_.find(id);
  if (table->status != Status::waiting) return {};
  const auto others = std::ranges::count(table->seats, nullptr, &Seat::ai);
  const bool last = others <= 1 + static_cast<std::ptrdiff_t>(seating_.count(id));
  return require_engine(engines_, seat.ai.engine, table->rules).transform([&] {
    return Lobby::Share{.ai_seats = 1, .ai_tables = last ? 1 : 0};
  });
}

}  // namespace sixfold::server
