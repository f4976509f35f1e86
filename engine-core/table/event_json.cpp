#include "engine-core/table/event_json.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/table/json_reading.hpp"

namespace sixfold {
namespace {

namespace json = boost::json;

/// In the order of EventBody's alternatives.
constexpr auto type_names = std::to_array<std::string_view>(
    {"created", "invited", "seated", "vacated", "ready-set", "started", "stepped", "auto-claim-set",
     "offered", "offer-rejected", "taken-back", "presence-set", "resumed", "finished", "closed",
     "hinted", "account-changed"});
static_assert(type_names.size() == std::variant_size_v<EventBody>);

constexpr auto offer_names = std::to_array<std::string_view>({"stop", "take-back"});
constexpr auto presence_names = std::to_array<std::string_view>({"here", "away", "stand-in"});
constexpr auto close_reason_names = std::to_array<std::string_view>(
    {"host", "expired", "declined", "aborted", "no-first-move", "operator"});

template <class T>
json::value or_null(const std::optional<T>& value) {
  return value ? json::value(*value) : json::value();
}

struct Writer {
  json::object& out;

  void operator()(const event::Created& created) const {
    out["host"] = to_json(created.host);
    out["rules"] = created.rules;
    out["profile"] = or_null(created.profile);
    out["position"] = created.position;
    out["sides"] = created.sides;
    out["rounds"] = created.rounds;
    if (created.goal) out["goal"] = *created.goal;
    out["clock"] = to_json(created.clock);
    out["rated"] = created.rated;
    out["listed"] = created.listed;
    out["ready_check"] = created.ready_check;
    if (created.drawn) out["drawn"] = true;
  }
  void operator()(const event::Invited& invited) const {
    out["side"] = invited.side;
    out["account"] = to_json(invited.account);
  }
  void operator()(const event::Seated& seated) const {
    out["side"] = seated.side;
    out["occupant"] = to_json(seated.occupant);
  }
  void operator()(const event::Vacated& vacated) const {
    out["side"] = vacated.side;
    if (vacated.declined) out["declined"] = true;
  }
  void operator()(const event::ReadySet& set) const {
    out["side"] = set.side;
    out["ready"] = set.ready;
  }
  void operator()(const event::Started& /*started*/) const {}
  void operator()(const event::Stepped& stepped) const {
    out["side"] = stepped.side;
    out["action"] = stepped.action;
    out["notation"] = stepped.notation;
    out["clock_ms"] = or_null(stepped.clock);
    if (const auto& lag = stepped.lag)
      out["lag"] = {{"refund_ms", lag->refund}, {"quota_ms", lag->quota}};
    if (stepped.stand_in) out["stand_in_level"] = *stepped.stand_in;
    if (stepped.hurried) out["hurried"] = true;
  }
  void operator()(const event::AutoClaimSet& set) const {
    out["side"] = set.side;
    out["enabled"] = set.enabled;
  }
  void operator()(const event::Offered& offered) const {
    out["side"] = offered.side;
    out["offer"] = name(offered.offer);
  }
  void operator()(const event::OfferRejected& rejected) const {
    (*this)(event::Offered{rejected.side, rejected.offer});
  }
  void operator()(const event::TakenBack& taken) const {
    out["steps"] = taken.steps;
    if (taken.clocks.empty()) return;
    out["clocks_ms"] = json::array(taken.clocks.begin(), taken.clocks.end());
  }
  void operator()(const event::Hinted& hinted) const { out["side"] = hinted.side; }
  void operator()(const event::PresenceSet& set) const {
    out["side"] = set.side;
    out["presence"] = name(set.presence);
  }
  void operator()(const event::AccountChanged& changed) const {
    out["was"] = changed.was;
    out["account"] = to_json(changed.account);
  }
  void operator()(const event::Resumed& resumed) const { out["since"] = resumed.since; }
  void operator()(const event::Finished& finished) const {
    const auto& [reason, places] = finished.outcome;
    out["outcome"] = {{"reason", name(reason)},
                      {"places", json::array(places.begin(), places.end())}};
  }
  void operator()(const event::Closed& closed) const {
    out["reason"] = close_reason_names.at(std::to_underlying(closed.reason));
    if (!closed.note.empty()) out["note"] = closed.note;
  }
};

template <class Enum>
Enum enum_at(const json::value& in, std::string_view key, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, text_at(in, key));
  if (found == names.end()) throw std::runtime_error("unknown " + std::string(key));
  return static_cast<Enum>(found - names.begin());
}

event::Created read_created(const json::value& in) {
  event::Created created{.host = read_account(in.at("host")),
                         .rules = text_at(in, "rules"),
                         .position = text_at(in, "position"),
                         .sides = text_at(in, "sides"),
                         .rounds = int_at(in, "rounds"),
                         .clock = read_time_control(in.at("clock")),
                         .listed = in.at("listed").as_bool(),
                         .rated = in.at("rated").as_bool(),
                         .ready_check = in.at("ready_check").as_bool()};
  if (!in.at("profile").is_null()) created.profile = text_at(in, "profile");
  if (has_field(in, "goal")) created.goal = int_at(in, "goal");
  created.drawn = has_field(in, "drawn");
  return created;
}

event::Stepped read_stepped(const json::value& in) {
  event::Stepped stepped{int_at(in, "side"), text_at(in, "action"), text_at(in, "notation")};
  if (const auto& clock = in.at("clock_ms"); !clock.is_null()) stepped.clock = clock.as_int64();
  if (const auto* lag = in.as_object().if_contains("lag")) {
    stepped.lag = {lag->at("refund_ms").as_int64(), lag->at("quota_ms").as_int64()};
  }
  if (has_field(in, "stand_in_level")) stepped.stand_in = int_at(in, "stand_in_level");
  stepped.hurried = has_field(in, "hurried");
  return stepped;
}

event::TakenBack read_taken_back(const json::value& in) {
  event::TakenBack taken{int_at(in, "steps")};
  if (!has_field(in, "clocks_ms")) return taken;
  for (const auto& clock : in.at("clocks_ms").as_array()) taken.clocks.push_back(clock.as_int64());
  return taken;
}

game::Outcome read_outcome(const json::value& in) {
  game::Outcome outcome{game::end_reason_named(text_at(in, "reason")).value()};
  for (const auto& place : in.at("places").as_array()) {
    outcome.places.push_back(place.to_number<int>());
  }
  return outcome;
}

EventBody read_body(const json::value& in) {
  using namespace event;
  const auto side = [&] { return int_at(in, "side"); };
  const auto offer = [&] { return enum_at<Offer>(in, "offer", offer_names); };
  const std::string type = text_at(in, "type");
  if (type == "stepped") return read_stepped(in);
  if (type == "created") return read_created(in);
  if (type == "invited") return Invited{side(), read_account(in.at("account"))};
  if (type == "seated") return Seated{side(), read_occupant(in.at("occupant"))};
  if (type == "vacated") return Vacated{side(), has_field(in, "declined")};
  if (type == "ready-set") return ReadySet{side(), in.at("ready").as_bool()};
  if (type == "started") return Started{};
  if (type == "auto-claim-set") return AutoClaimSet{side(), in.at("enabled").as_bool()};
  if (type == "offered") return Offered{side(), offer()};
  if (type == "offer-rejected") return OfferRejected{side(), offer()};
  if (type == "taken-back") return read_taken_back(in);
  if (type == "hinted") return Hinted{side()};
  if (type == "presence-set") {
    return PresenceSet{side(), enum_at<Presence>(in, "presence", presence_names)};
  }
  if (type == "account-changed")
    return AccountChanged{text_at(in, "was"), read_account(in.at("account"))};
  if (type == "resumed") return Resumed{in.at("since").as_int64()};
  if (type == "finished") return Finished{read_outcome(in.at("outcome"))};
  if (type == "closed") {
    return Closed{enum_at<CloseReason>(in, "reason", close_reason_names),
                  has_field(in, "note") ? text_at(in, "note") : ""};
  }
  throw std::runtime_error("unknown event type " + type);
}

}  // namespace

json::value to_json(const Account& account) {
  json::object out{{"id", account.id}, {"name", account.name}, {"guest", account.guest}};
  if (account.bot) out["bot"] = true;
  return out;
}

json::value to_json(const Occupant& occupant) {
  if (const auto* ai = std::get_if<Ai>(&occupant)) {
    json::object out{{"kind", "ai"}, {"level", ai->level}};
    if (!ai->engine.empty()) out["engine"] = ai->engine;
    return out;
  }
  return json::object{{"kind", "person"}, {"account", to_json(std::get<Account>(occupant))}};
}

json::value to_json(const std::optional<TimeControl>& clock) {
  if (!clock) return nullptr;
  if (clock->days > 0) return json::object{{"days", clock->days}};
  return json::object{{"initial_ms", clock->initial}, {"increment_ms", clock->increment}};
}

std::string_view name(Offer offer) { return offer_names.at(std::to_underlying(offer)); }

std::string_view name(Presence presence) { return presence_names.at(std::to_underlying(presence)); }

json::value to_json(const Event& event) {
  constexpr std::size_t most_fields_of_a_move = 9;
  json::object out(most_fields_of_a_move);
  out["type"] = type_names.at(event.body.index());
  out["seq"] = event.seq;
  out["at"] = event.at;
  std::visit(Writer{out}, event.body);
  if (event.excused > 0) out["excused_ms"] = event.excused;
  return out;
}

std::string event_text(const Event& event) { return json::serialize(to_json(event)); }

Event read_event(const json::value& in, std::string cause) {
  return {int_at(in, "seq"), in.at("at").as_int64(), read_body(in), std::move(cause),
          has_field(in, "excused_ms") ? in.at("excused_ms").as_int64() : 0};
}

Event parse_event(std::string_view text, std::string cause) {
  return read_event(json::parse(text), std::move(cause));
}

}  // namespace sixfold
