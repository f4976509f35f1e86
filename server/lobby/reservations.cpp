#include "server/lobby/reservations.hpp"

namespace sixfold::server {

Reservations::Reservations(Relay& relay, Quotas& quotas) : relay_(relay), quotas_(quotas) {
  relay.serve<Reserve>(std::bind_front(&Reservations::grant, this));
  // The news of what the command added was sent first, so the room is never counted as free.
  relay.on<Release>([this](NodeId from, Release release) {
    const auto ended = granted_[from].extract(release.ticket);
    if (ended) quotas_.remove(ended.mapped().holder, ended.mapped().share);
  });
  relay.on_link([this](const Relay::LinkChange& change) {
    for (const auto& [ticket, each] : granted_[change.node])
      quotas_.remove(each.holder, each.share);
    granted_.erase(change.node);
  });
}

Awaitable<Task> Reservations::reserve(Holder holder, Share share) {
  while (relay_.leader() != relay_.self()) {
    const NodeId leader = relay_.leader();
    const Reserve request{++last_ticket_, holder, share};
    Task release = [this, leader, ticket = request.ticket] {
      relay_.send(leader, Release{ticket});
    };
    CO_TRY_ASSIGN(const auto granted, co_await relay_.ask(leader, request));
    if (granted.has_value()) co_return release;
    release();
  }
  CO_TRY(quotas_.check(holder, share));
  quotas_.add(holder, share);
  co_return Task([this, holder, share] { quotas_.remove(holder, share); });
}

Awaitable<bool> Reservations::grant(NodeId from, Reserve request) {
  CO_TRY(quotas_.check(request.holder, request.share));
  quotas_.add(request.holder, request.share);
  granted_[from].emplace(request.ticket, request);
  co_return true;
}

}  // namespace sixfold::server
