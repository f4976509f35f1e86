#include "engine-core/table/command_json.hpp"

#include <array>
#include <stdexcept>

#include <boost/json/value.hpp>

#include "engine-core/game/records/rules_file.hpp"
#include "engine-core/table/event_json.hpp"
#include "engine-core/table/json_reading.hpp"

namespace sixfold {
namespace {

namespace json = boost::json;
using namespace command;

/// In the order of CommandBody's alternatives.
constexpr auto command_names = std::to_array<std::string_view>(
    {"create",     "sit",           "seat-ai",   "vacate",       "set-ready",     "decline",
     "close",      "act",           "resign",    "abort",        "claim",         "set-auto-claim",
     "make-offer", "reject-offer",  "take-hint", "set-presence", "claim-absence", "end",
     "separate",   "change-account"});
static_assert(command_names.size() == std::variant_size_v<CommandBody>);

struct CommandWriter {
  json::object& out;

  void operator()(const Create& create) const { out["table"] = to_json(create); }
  void operator()(const Sit& sit) const {
    if (sit.side) out["side"] = *sit.side;
    out["blocked"] = array_of(sit.blocked);
  }
  void operator()(const SeatAi& seat) const {
    out["side"] = seat.side;
    out["ai"] = to_json(Occupant(seat.ai));
  }
  void operator()(const Vacate& vacate) const { out["side"] = vacate.side; }
  void operator()(const SetReady& set) const { out["ready"] = set.ready; }
  void operator()(const Decline& decline) const { out["reason"] = decline.reason; }
  void operator()(const Act& act) const {
    out["seq"] = act.seq;
    out["action"] = act.action;
  }
  void operator()(const Claim& claim) const { out["seq"] = claim.seq; }
  void operator()(const SetAutoClaim& set) const { out["enabled"] = set.enabled; }
  void operator()(const MakeOffer& make) const {
    out["seq"] = make.seq;
    out["offer"] = name(make.offer);
  }
  void operator()(const RejectOffer& reject) const { out["offer"] = name(reject.offer); }
  void operator()(const TakeHint& take) const { out["seq"] = take.seq; }
  void operator()(const SetPresence& set) const { out["here"] = set.here; }
  void operator()(const ClaimAbsence& claim) const { out["draw"] = claim.draw; }
  void operator()(const Separate& separate) const { out["others"] = array_of(separate.others); }
  void operator()(const ChangeAccount& change) const { out["account"] = to_json(change.account); }

  template <class Bare>
    requires std::is_empty_v<Bare>
  void operator()(const Bare& /*command*/) const {}
};

Offer offer_at(const json::value& in) {
  for (const Offer offer : all_offers) {
    if (name(offer) == text_at(in, "offer")) return offer;
  }
  throw std::runtime_error("unknown offer");
}

Sit read_sit(const json::value& in) {
  Sit sit;
  if (has_field(in, "side")) sit.side = int_at(in, "side");
  sit.blocked = texts_at(in, "blocked");
  return sit;
}

CommandBody read_command_body(const json::value& in) {
  const auto seq = [&] { return int_at(in, "seq"); };
  const auto flag = [&](std::string_view key) { return in.at(key).as_bool(); };
  const std::string type = text_at(in, "type");
  if (type == "act") return Act{seq(), text_at(in, "action")};
  if (type == "create") return read_create(in.at("table"));
  if (type == "sit") return read_sit(in);
  if (type == "seat-ai") return SeatAi{int_at(in, "side"), get<Ai>(read_occupant(in.at("ai")))};
  if (type == "vacate") return Vacate{int_at(in, "side")};
  if (type == "set-ready") return SetReady{flag("ready")};
  if (type == "decline") return Decline{text_at(in, "reason")};
  if (type == "close") return Close{};
  if (type == "resign") return Resign{};
  if (type == "abort") return Abort{};
  if (type == "claim") return Claim{seq()};
  if (type == "set-auto-claim") return SetAutoClaim{flag("enabled")};
  if (type == "make-offer") return MakeOffer{seq(), offer_at(in)};
  if (type == "reject-offer") return RejectOffer{offer_at(in)};
  if (type == "take-hint") return TakeHint{seq()};
  if (type == "set-presence") return SetPresence{flag("here")};
  if (type == "claim-absence") return ClaimAbsence{flag("draw")};
  if (type == "change-account") return ChangeAccount{read_account(in.at("account"))};
  if (type == "end") return End{};
  if (type == "separate") return Separate{texts_at(in, "others")};
  throw std::runtime_error("unknown command " + type);
}

}  // namespace

json::value to_json(const Command& command) {
  json::object out{{"type", command_names.at(command.body.index())},
                   {"author", to_json(command.author)},
                   {"ai_seat", command.ai_seat},
                   {"id", command.id},
                   {"round_trip_ms", command.round_trip}};
  std::visit(CommandWriter{out}, command.body);
  return out;
}

Command read_command(const json::value& in) {
  return {read_account(in.at("author")), int_at(in, "ai_seat"), text_at(in, "id"),
          read_command_body(in), in.at("round_trip_ms").as_int64()};
}

json::value to_json(const Create& create) {
  json::array seats;
  for (const auto& [side, occupant] : create.seats) {
    seats.push_back(json::object{{"side", side}, {"occupant", to_json(occupant)}});
  }
  for (const auto& [side, account] : create.invitations) {
    seats.push_back(json::object{{"side", side}, {"invited", to_json(account)}});
  }
  const game::Setup& setup = create.setup;
  json::object out{{"rules", setup.rules.id}, {"position", setup.position},
                   {"sides", setup.sides},    {"clock", to_json(create.clock)},
                   {"listed", create.listed}, {"ready_check", create.ready_check},
                   {"rated", create.rated},   {"seats", std::move(seats)},
                   {"seed", create.seed},     {"rematch", create.rematch}};
  if (setup.rules.profile) out["profile"] = records::write_rules(setup.rules);
  out["origin"] = create.origin;
  if (setup.rounds) out["rounds"] = *setup.rounds;
  if (setup.goal) out["goal"] = *setup.goal;
  return out;
}

Create read_create(const json::value& in) {
  auto rules = has_field(in, "profile") ? records::read_rules(text_at(in, "profile"))
                                        : game::find_rules(text_at(in, "rules"));
  if (!rules) throw std::runtime_error(rules.error().message);
  Create create{.setup = {*std::move(rules), text_at(in, "position"), text_at(in, "sides")},
                .clock = read_time_control(in.at("clock")),
                .listed = in.at("listed").as_bool(),
                .rated = in.at("rated").as_bool(),
                .ready_check = in.at("ready_check").as_bool(),
                .seed = in.at("seed").to_number<std::uint64_t>(),
                .rematch = in.at("rematch").as_bool()};
  create.origin = text_at(in, "origin");
  if (has_field(in, "rounds")) create.setup.rounds = int_at(in, "rounds");
  if (has_field(in, "goal")) create.setup.goal = int_at(in, "goal");
  for (const json::value& seat : in.at("seats").as_array()) {
    if (has_field(seat, "invited")) {
      create.invitations.push_back({int_at(seat, "side"), read_account(seat.at("invited"))});
    } else {
      create.seats.push_back({int_at(seat, "side"), read_occupant(seat.at("occupant"))});
    }
  }
  return create;
}

json::value to_json(const Error& refusal) {
  return json::object{{"refusal", refusal.code_name()}, {"message", refusal.message}};
}

Result<void> read_verdict(const json::value* answer) {
  if (answer == nullptr || !answer->is_object()) {
    return refuse(ErrorCode::unavailable, "another server of this site did not answer");
  }
  if (!has_field(*answer, "refusal")) return {};
  // An unknown code is from a later release.
  return refuse(find_error_code(text_at(*answer, "refusal")).value_or(ErrorCode::not_allowed),
                text_at(*answer, "message"));
}

}  // namespace sixfold
