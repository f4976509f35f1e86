#include "server/tables/decide.hpp"

#include <algorithm>
#include <set>

#include "sixfold/base/text.hpp"
#include "sixfold/game/ruling.hpp"
#include "sixfold/records/rules_file.hpp"

namespace sixfold::server {
namespace {

using enum RefusalCode;
using game::Ruling;
using Events = std::vector<EventBody>;
using Decision = Refusable<Events>;

void record(Table& table, EventBody body, Time now, const std::string& cause = {}) {
  table.apply({table.seq() + 1, now, std::move(body), cause});
}

std::unexpected<Refusal> refuse_seat(Side side) {
  return refuse(no_such_seat, "this table has no seat " + std::to_string(side));
}

Refusable<event::Stepped> step(const Table& table, std::string_view text, Time now) {
  const auto checked = table.game().check(text);
  if (!checked) return refuse(checked.error());
  auto clock = checked->side == 0 ? std::nullopt : table.time_left(checked->side, now);
  if (clock && !checked->ruling) *clock += table.settings().clock->increment;
  return event::Stepped{checked->side, checked->action, checked->notation, clock};
}

/// Gives the events that one command causes, or the reason to refuse it.
class Decider {
 public:
  Decider(const Table& table, const Command& command, Time now)
      : table_(table), command_(command), now_(now) {}

  Decision operator()(const command::Create& create) const {
    if (table_.exists()) return refuse(already_started, "this table exists already");
    const auto game = game::start(create.setup);
    if (!game) return refuse(game.error());
    if ((*game)->outcome()) {
      return refuse({ErrorCode::invalid_setup, "the game is already over in this position"});
    }

    const game::Setup& setup = (*game)->setup();
    event::Created created{.host = command_.author,
                           .rules = setup.rules.id,
                           .position = setup.position,
                           .sides = setup.sides,
                           .rounds = setup.rounds.value_or(game::Setup::no_round_limit),
                           .clock = create.clock,
                           .listed = create.listed,
                           .rated = create.rated};
    if (setup.rules.profile) created.profile = records::write_rules(setup.rules);

    Events events{created};
    const auto sides = (*game)->seats();
    std::set<Side> taken;
    int people = 0;
    for (const auto& seat : create.seats) {
      if (!std::ranges::contains(sides, seat.side)) return refuse_seat(seat.side);
      if (!taken.insert(seat.side).second) {
        return refuse(seat_taken, "seat " + std::to_string(seat.side) + " is named twice");
      }
      people += std::holds_alternative<Account>(seat.occupant) ? 1 : 0;
      events.emplace_back(seat);
    }
    if (people > 1) return refuse(seat_taken, "one person can take only one seat");
    return events;
  }

  Decision operator()(const command::Sit& sit) const {
    const Seat* old_seat = own_seat();
    if (old_seat != nullptr && sit.side.value_or(old_seat->side) == old_seat->side) return {};
    if (auto allowed = may_change_seats(); !allowed) return std::unexpected(allowed.error());
    // A waiting table always has an open seat: it starts when the last is taken.
    const auto is_open = [](const Seat& seat) { return !seat.occupant; };
    const Side side = sit.side.value_or(std::ranges::find_if(table_.seats(), is_open)->side);
    return require_open(side).transform([&] {
      Events events;
      if (old_seat != nullptr) events.emplace_back(event::Vacated{old_seat->side});
      events.emplace_back(event::Seated{side, command_.author});
      return events;
    });
  }

  Decision operator()(const command::SeatAi& seat) const {
    return require_host("seat the AI")
        .and_then([&] { return may_change_seats(); })
        .and_then([&] { return require_open(seat.side); })
        .transform([&] { return Events{event::Seated{seat.side, seat.ai}}; });
  }

  Decision operator()(const command::Vacate& vacate) const {
    const Seat* seat = table_.seat(vacate.side);
    if (seat == nullptr) return refuse_seat(vacate.side);
    return (seat == own_seat() ? Refusable<void>() : require_host("open another's seat"))
        .and_then([&] { return may_change_seats(); })
        .transform([&] { return seat->occupant ? Events{event::Vacated{seat->side}} : Events{}; });
  }

  Decision operator()(const command::Close& /*close*/) const {
    return require_host("close the table")
        .and_then([&] { return require_status(Status::waiting); })
        .transform([] { return Events{event::Closed{}}; });
  }

  Decision operator()(const command::Act& act) const {
    const auto side = playing_side();
    if (!side) return std::unexpected(side.error());
    if (auto fresh = require_fresh(act.seq); !fresh) return std::unexpected(fresh.error());
    if (*side != table_.game().turn()) return refuse(out_of_turn, "it is not your turn");
    const auto stepped = step(table_, act.action, now_);
    if (!stepped) return std::unexpected(stepped.error());
    if (game::parse_ruling(stepped->action)) {
      return refuse({ErrorCode::illegal_action, quote(act.action) + " is a ruling, not an action"});
    }
    return Events{*stepped};
  }

  Decision operator()(const command::Resign& /*resign*/) const {
    return playing_side().and_then([&](Side side) { return rule({Ruling::Kind::resign, side}); });
  }

  Decision operator()(const command::Claim& claim) const {
    return playing_side()
        .and_then([&](Side /*side*/) { return require_fresh(claim.seq); })
        .and_then([&] { return rule({Ruling::Kind::claim}); });
  }

  Decision operator()(const command::SetAutoClaim& set) const {
    const Seat* seat = own_seat();
    if (seat == nullptr) return refuse(not_seated, "you have no seat at this table");
    if (seat->auto_claim == set.enabled || !table_.live()) return {};
    return require_room().transform(
        [&] { return Events{event::AutoClaimSet{seat->side, set.enabled}}; });
  }

 private:
  [[nodiscard]] const Seat* own_seat() const {
    if (command_.ai_seat == 0) return table_.seat_of(command_.author);
    const Seat* seat = table_.seat(command_.ai_seat);
    return seat != nullptr && seat->ai() != nullptr ? seat : nullptr;
  }

  [[nodiscard]] Refusable<Side> playing_side() const {
    const Seat* seat = own_seat();
    if (seat == nullptr) return refuse(not_seated, "you have no seat at this table");
    return require_status(Status::playing).and_then([&]() -> Refusable<Side> {
      if (table_.game().in_play(seat->side)) return seat->side;
      return refuse(not_seated, "your side is out of the game");
    });
  }

  [[nodiscard]] Decision rule(Ruling ruling) const {
    return step(table_, to_text(ruling), now_).transform([](auto step) { return Events{step}; });
  }

  [[nodiscard]] Refusable<void> require_status(Status wanted) const {
    if (table_.status() == wanted) return {};
    switch (table_.status()) {
      case Status::waiting:
        return refuse(not_started, "the game has not started");
      case Status::playing:
        return refuse(already_started, "the game has already started");
      case Status::finished:
        return refuse({ErrorCode::game_over, "the game is over"});
      case Status::closed:
        return refuse({ErrorCode::game_over, "the table is closed"});
    }
    std::unreachable();
  }

  [[nodiscard]] Refusable<void> require_host(const std::string& deed) const {
    if (command_.author.id == table_.settings().host.id) return {};
    return refuse(not_host, "only the host can " + deed);
  }

  [[nodiscard]] Refusable<void> require_open(Side side) const {
    const Seat* seat = table_.seat(side);
    if (seat == nullptr) return refuse_seat(side);
    if (seat->occupant) return refuse(seat_taken, "that seat is taken");
    return {};
  }

  [[nodiscard]] Refusable<void> require_fresh(Seq answered) const {
    if (answered > table_.seq()) return refuse(stale, "the table has no such event yet");
    if (answered < table_.position_seq()) return refuse(stale, "the position has changed");
    return {};
  }

  [[nodiscard]] Refusable<void> require_room() const {
    if (table_.events().size() - table_.game().steps().size() < max_seat_changes) return {};
    return refuse(limit_reached, "the seats of this table have changed too often");
  }

  [[nodiscard]] Refusable<void> may_change_seats() const {
    return require_status(Status::waiting).and_then([&] { return require_room(); });
  }

  const Table& table_;
  const Command& command_;
  Time now_;
};

std::optional<Ruling> due_ruling(const Table& table, Time now) {
  if (table.game().claim() && std::ranges::any_of(table.seats(), &Seat::auto_claim)) {
    return Ruling{Ruling::Kind::claim};
  }
  if (table.game().steps().size() >= max_steps) return Ruling{Ruling::Kind::stop};
  if (const auto flag = table.flag_time(); flag && now >= *flag) {
    return Ruling{Ruling::Kind::timeout, table.game().turn()};
  }
  return std::nullopt;
}

std::optional<EventBody> due_event(const Table& table, Time now) {
  if (!table.live()) return std::nullopt;
  if (table.status() == Status::waiting) {
    const auto is_taken = [](const Seat& seat) { return seat.occupant.has_value(); };
    if (std::ranges::all_of(table.seats(), is_taken)) return event::Started{};
    if (now >= next_deadline(table)) return event::Closed{.expired = true};
    return std::nullopt;
  }
  if (auto outcome = table.game().outcome()) return event::Finished{*std::move(outcome)};
  if (const auto ruling = due_ruling(table, now)) return step(table, to_text(*ruling), now).value();
  return std::nullopt;
}

}  // namespace

Refusable<Seq> execute(Table& table, const Command& command, Time now) {
  advance(table, now);
  const std::string key = command.key();
  if (const auto earlier = table.result_of(key)) return *earlier;
  if (!table.exists() && !std::holds_alternative<command::Create>(command.body)) {
    return refuse(no_such_table, "there is no such table");
  }

  auto decision = std::visit(Decider(table, command, now), command.body);
  if (!decision) return std::unexpected(std::move(decision.error()));
  for (auto& body : *decision) record(table, std::move(body), now, key);
  const Seq last = table.seq();
  advance(table, now);
  return last;
}

void advance(Table& table, Time now) {
  while (auto body = due_event(table, now)) record(table, *std::move(body), now);
}

void resume(Table& table, Time now) {
  if (table.live() && table.flag_time()) record(table, event::Resumed{}, now);
  advance(table, now);
}

std::optional<Time> next_deadline(const Table& table) {
  if (!table.live()) return std::nullopt;
  if (table.status() == Status::waiting) return table.created_at() + max_waiting_time;
  return table.flag_time();
}

}  // namespace sixfold::server
