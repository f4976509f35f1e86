#include "server/tables/table.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "sixfold/records/rules_file.hpp"

namespace sixfold::server {
namespace {

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

}  // namespace

std::string_view name(Status status) {
  static constexpr auto names =
      std::to_array<std::string_view>({"waiting", "playing", "finished", "closed"});
  return names.at(std::to_underlying(status));
}

void Table::apply(Event event) {
  if (event.seq != seq() + 1 || std::holds_alternative<event::Created>(event.body) == exists()) {
    throw std::runtime_error("event " + std::to_string(event.seq) + " is out of order");
  }
  std::visit([&](const auto& body) { fold(body, event); }, event.body);
  if (!event.cause.empty()) results_[event.cause] = event.seq;
  events_.push_back(std::move(event));
}

void Table::fold(const event::Created& created, const Event& /*event*/) {
  const auto rules = or_throw(created.profile ? records::read_rules(*created.profile)
                                              : game::find_rules(created.rules));
  game_ = or_throw(game::start({rules, created.position, created.sides, created.rounds}));
  for (const Side side : game_->seats()) {
    seats_.push_back({.side = side, .clock = created.clock ? created.clock->initial : 0});
  }
}

void Table::fold(const event::Seated& seated, const Event& /*event*/) {
  seat_to_change(seated.side).occupant = seated.occupant;
}

void Table::fold(const event::Vacated& vacated, const Event& /*event*/) {
  Seat& seat = seat_to_change(vacated.side);
  seat.occupant.reset();
  seat.auto_claim = false;
}

void Table::fold(const event::Started& /*started*/, const Event& event) {
  status_ = Status::playing;
  position_seq_ = event.seq;
  running_since_ = event.at;
}

void Table::fold(const event::Stepped& stepped, const Event& event) {
  // The side to move pays for its time even when the step is another side's resignation.
  const Side mover = game_->turn();
  if (const auto left = time_left(mover, event.at)) seat_to_change(mover).clock = *left;
  if (stepped.clock) seat_to_change(stepped.side).clock = *stepped.clock;
  or_throw(game_->play(stepped.action));
  position_seq_ = event.seq;
  running_since_ = event.at;
}

void Table::fold(const event::AutoClaimSet& set, const Event& /*event*/) {
  seat_to_change(set.side).auto_claim = set.enabled;
}

void Table::fold(const event::Resumed& /*resumed*/, const Event& event) {
  running_since_ = event.at;
}

void Table::fold(const event::Finished& /*finished*/, const Event& /*event*/) {
  status_ = Status::finished;
}

void Table::fold(const event::Closed& /*closed*/, const Event& /*event*/) {
  status_ = Status::closed;
}

bool Table::live() const {
  return exists() && (status_ == Status::waiting || status_ == Status::playing);
}

std::optional<Seq> Table::result_of(const std::string& key) const {
  const auto found = results_.find(key);
  return found == results_.end() ? std::nullopt : std::optional(found->second);
}

const event::Created& Table::settings() const {
  return std::get<event::Created>(events_.front().body);
}

const Seat* Table::seat(Side side) const {
  const auto found = std::ranges::find(seats_, side, &Seat::side);
  return found == seats_.end() ? nullptr : &*found;
}

const Seat* Table::seat_of(const Account& account) const {
  const auto found = std::ranges::find_if(seats_, [&](const Seat& seat) {
    return seat.person() != nullptr && seat.person()->id == account.id;
  });
  return found == seats_.end() ? nullptr : &*found;
}

Seat& Table::seat_to_change(Side side) {
  const auto found = std::ranges::find(seats_, side, &Seat::side);
  if (found == seats_.end()) throw std::runtime_error("there is no seat " + std::to_string(side));
  return *found;
}

std::optional<Millis> Table::time_left(Side side, Time now) const {
  if (!settings().clock) return std::nullopt;
  const bool running = status_ == Status::playing && side == game_->turn();
  const Millis spent = running ? std::max<Millis>(0, now - running_since_) : 0;
  return std::max<Millis>(0, seat(side)->clock - spent);
}

std::optional<Time> Table::flag_time() const {
  if (status_ != Status::playing || !settings().clock) return std::nullopt;
  return running_since_ + seat(game_->turn())->clock;
}

}  // namespace sixfold::server
