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
  Lobby::Share share;
  if (const auto* create = std::get_if<command::Create>(&command.body)) {
    const auto is_ai = [](const auto& seat) { return std::holds_alternative<Ai>(seat.occupant); };
    if (!lobby_.contains(id))
      share = {1, static_cast<int>(std::ranges::count_if(create->seats, is_ai))};
  } else if (std::holds_alternative<command::SeatAi>(command.body)) {
    share.ai_seats = 1;
  } else {
    return directory_.execute(id, std::move(command), std::move(done));
  }

  const std::string host = command.author.id;
  if (auto room = lobby_.reserve(host, share); !room) return done(std::unexpected(room.error()));
  directory_.execute(id, std::move(command),
                     [this, host = host, share, done = std::move(done)](auto result) mutable {
                       lobby_.release(host, share);
                       done(std::move(result));
                     });
}

}  // namespace sixfold::server
