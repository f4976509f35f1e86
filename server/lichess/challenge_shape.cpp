#include <algorithm>
#include <array>

#include "engine-core/base/letter_case.hpp"
#include "server/lichess/shapes.hpp"

namespace sixfold::server::lichess {
namespace {

struct Reason {
  std::string_view key;
  std::string_view text;
};

constexpr auto decline_reasons = std::to_array<Reason>({
    {"generic", "The challenge was declined."},
    {"later", "Not now: ask again later."},
    {"toofast", "That clock is too fast."},
    {"tooslow", "That clock is too slow."},
    {"timecontrol", "Not with that clock."},
    {"rated", "Rated games only."},
    {"casual", "Unrated games only."},
    {"standard", "Standard chess only."},
    {"variant", "Not with those rules."},
    {"nobot", "No games against bots."},
    {"onlybot", "Games against bots only."},
});

const event::Closed* closing(const Table& table) {
  return std::get_if<event::Closed>(&table.events().back().body);
}

const Reason& decline_reason(const Table& table) {
  const event::Closed* closed = closing(table);
  const std::string key = closed != nullptr ? lower_case(closed->note) : "";
  const auto* known = std::ranges::find(decline_reasons, key, &Reason::key);
  return known != decline_reasons.end() ? *known : decline_reasons.front();
}

json::object time_control(const std::optional<TimeControl>& clock) {
  if (!clock) return {{"type", "unlimited"}};
  if (clock->days > 0) return {{"type", "correspondence"}, {"daysPerTurn", clock->days}};
  const Millis limit = clock->initial / second;
  const Millis increment = clock->increment / second;
  const std::string bank =
      limit % 60 == 0 ? std::to_string(limit / 60) : std::to_string(limit) + "s";
  return {{"type", "clock"},
          {"limit", limit},
          {"increment", increment},
          {"show", bank + "+" + std::to_string(increment)}};
}

/// Whether the invited account itself gave its seat up. A command's key starts with its author.
bool gave_up_seat(const Table& table, const event::Invited& invitation) {
  return std::ranges::any_of(table.events(), [&](const Event& event) {
    return std::holds_alternative<event::Vacated>(event.body) &&
           event.cause.starts_with(invitation.account.id + ":");
  });
}

}  // namespace

const event::Invited* invitation_for(const Table& table, const std::string& account_id) {
  for (const Event& event : table.events()) {
    if (std::holds_alternative<event::Started>(event.body)) break;
    const auto* invited = std::get_if<event::Invited>(&event.body);
    if (invited == nullptr) continue;
    if (invited->account.id == account_id || table.settings().host.id == account_id) return invited;
  }
  return nullptr;
}

std::string_view challenge_status(const Table& table, const event::Invited& invitation) {
  if (const event::Closed* closed = closing(table); closed != nullptr && !table.started()) {
    return closed->reason == CloseReason::declined ? "declined" : "canceled";
  }
  if (table.seat_of(invitation.account) != nullptr) return "accepted";
  if (table.seat(invitation.side)->invited) return "created";
  return gave_up_seat(table, invitation) ? "declined" : "canceled";
}

json::object challenge(const Table& table, const event::Invited& invitation, const Account& viewer,
                       PlayerList players, const std::string& site) {
  const Account& host = table.settings().host;
  const std::string_view host_color = color(invitation.side == 1 ? 2 : 1);
  const std::string_view status = challenge_status(table, invitation);
  json::object out = terms(table);
  out.insert({{"url", site + "/t/" + table.id()},
              {"status", status},
              {"challenger", rated_user(table, host, players)},
              {"destUser", rated_user(table, invitation.account, players)},
              {"timeControl", time_control(table.settings().clock)},
              {"color", host_color},
              {"finalColor", host_color},
              {"perf", json::object{{"icon", ""}, {"name", perf_name(table)}}},
              {"direction", viewer.id == host.id ? "out" : "in"},
              {"destSide", invitation.side}});
  if (const std::string fen = initial_fen(table); fen != "startpos") out["initialFen"] = fen;
  if (status == "declined") {
    out["declineReason"] = decline_reason(table).text;
    out["declineReasonKey"] = decline_reason(table).key;
  }
  return out;
}

}  // namespace sixfold::server::lichess
