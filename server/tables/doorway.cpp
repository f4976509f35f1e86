#include "server/tables/doorway.hpp"

#include <algorithm>

#include <boost/json/value.hpp>

#include "engine-core/game/chess_game.hpp"
#include "engine-core/table/json_reading.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {

namespace json = boost::json;

Doorway::Doorway(Relay& relay, Directory& directory, Lobby& lobby, People& people,
                 std::span<const OfferedEngine> engines)
    : relay_(relay),
      directory_(directory),
      lobby_(lobby),
      reservations_(relay, lobby.quotas()),
      people_(people),
      engines_(engines) {
  relay.on("lobby.origin", [this](NodeId /*from*/, const json::value& message) {
    lobby_.set_origin(text_at(message, "table"), text_at(message, "origin"));
  });
}

void Doorway::execute(const TableId& id, Command command, OnExecuted done) {
  if (const auto sit = behind_sit_.find({id, command.author.id}); sit != behind_sit_.end()) {
    sit->second.emplace_back(
        [this, id = id, command = std::move(command), done = std::move(done)]() mutable {
          execute(id, std::move(command), std::move(done));
        });
    return;
  }
  const auto* create = std::get_if<command::Create>(&command.body);
  const bool sits = std::holds_alternative<command::Sit>(command.body);
  if (sits || create != nullptr) {
    const auto room = lobby_.may_join(command.author, id);
    if (!room) return done(std::unexpected(room.error()));
  }
  if (sits) return check_blocks(id, std::move(command), std::move(done));
  if (create != nullptr && !create->invitations.empty()) {
    return check_invitations(id, std::move(command), std::move(done));
  }
  execute_within_limits(id, std::move(command), std::move(done));
}

void Doorway::separate(const Account& blocker, const std::string& other_id) {
  // Every such table is asked, since a Sit that the lobby has yet to hear of may be ahead.
  std::vector<TableId> hosted;
  for (const Account& host : {blocker, Account{.id = other_id}}) {
    for (const TableSummary* table : lobby_.tables_of(host)) {
      if (table->host.id == host.id && table->status == Status::waiting)
        hosted.push_back(table->id);
    }
  }
  for (const TableId& id : hosted) {
    directory_.execute(id,
                       {.author = blocker,
                        .id = random_text(table_id_length),
                        .body = command::Separate{{other_id}}},
                       [](const auto& /*result*/) {});
  }
}

void Doorway::check_blocks(const TableId& id, Command command, OnExecuted done) {
  const std::string author = command.author.id;
  behind_sit_.try_emplace({id, author});
  people_.blocks_of(author, [this, id = id, command = std::move(command),
                             done = std::move(done)](auto blocked) mutable {
    auto behind = behind_sit_.extract({id, command.author.id});
    if (blocked) {
      std::get<command::Sit>(command.body).blocked = *std::move(blocked);
      directory_.execute(id, std::move(command), std::move(done));
    } else {
      done(std::unexpected(blocked.error()));
    }
    for (Task& next : behind.mapped()) next();
  });
}

void Doorway::check_invitations(const TableId& id, Command command, OnExecuted done) {
  const auto* create = &std::get<command::Create>(command.body);
  std::vector<std::string> ids;
  ids.reserve(create->invitations.size());
  for (const auto& invitation : create->invitations) ids.push_back(invitation.account.id);
  const std::string inviter = command.author.id;
  people_.find_invitees(
      std::move(ids), inviter,
      [this, id = id, command = std::move(command), done = std::move(done)](auto found) mutable {
        if (!found) return done(std::unexpected(found.error()));
        for (auto& [side, account] : std::get<command::Create>(command.body).invitations) {
          const auto known = std::ranges::find(*found, account.id, &Account::id);
          // One answer for both, so that a block is not given away.
          if (known == found->end()) {
            return done(refuse(ErrorCode::no_such_account, "that player cannot be invited"));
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

  const Holder holder{command.author.id,
                      create != nullptr ? create->origin : lobby_.find(id)->origin};
  const auto share = create != nullptr ? share_for(id, *create) : share_for(id, *seat);
  if (!share) return done(std::unexpected(share.error()));
  if (seat != nullptr) {
    done = [this, seating = seating_.insert(id), done = std::move(done)](auto result) mutable {
      seating_.erase(seating);
      done(std::move(result));
    };
  }
  reservations_.reserve(holder, *share,
                        [this, id = id, origin = holder.origin, command = std::move(command),
                         done = std::move(done)](Result<Task> release) mutable {
                          if (!release) return done(std::unexpected(release.error()));
                          directory_.execute(id, std::move(command),
                                             [this, id, origin, release = *std::move(release),
                                              done = std::move(done)](auto result) mutable {
                                               if (result) record_origin(id, origin);
                                               release();
                                               done(std::move(result));
                                             });
                        });
}

void Doorway::record_origin(const TableId& id, const std::string& origin) {
  if (!lobby_.set_origin(id, origin)) return;
  relay_.broadcast("lobby.origin", json::object{{"table", id}, {"origin", origin}});
  people_.store_origin(id, origin);
}

Result<Share> Doorway::share_for(const TableId& id, const command::Create& create) const {
  if (lobby_.contains(id)) return {};
  Share share{.tables = 1};
  for (const event::Seated& seat : create.seats) {
    const Ai* ai = std::get_if<Ai>(&seat.occupant);
    if (ai == nullptr) continue;
    const auto offered = require_engine(engines_, ai->engine, game::rules_for(create.setup).id);
    if (!offered) return std::unexpected(offered.error());
    ++share.ai_seats;
  }
  if (share.ai_seats > 0 && share.ai_seats == std::ssize(create.seats)) {
    const auto game = game::start(create.setup);
    if (game && std::ssize((*game)->seats()) == share.ai_seats) share.ai_tables = 1;
  }
  return share;
}

Result<Share> Doorway::share_for(const TableId& id, const command::SeatAi& seat) const {
  const TableSummary* table = lobby_.find(id);
  if (table->status != Status::waiting) return {};
  const auto others = std::ranges::count(table->seats, nullptr, &Seat::ai);
  const bool last = others <= 1 + static_cast<std::ptrdiff_t>(seating_.count(id));
  return require_engine(engines_, seat.ai.engine, table->rules).transform([&] {
    return Share{.ai_seats = 1, .ai_tables = last ? 1 : 0};
  });
}

}  // namespace sixfold::server
