#include "server/push/reminders.hpp"

namespace sixfold::server {
namespace {

/// A table that is loaded shows all of its events again.
constexpr Millis newsworthy_for = 10'000;
constexpr Millis reminder_interval = 5000;
constexpr Millis live_lifetime = 5 * 60'000;

bool is_slow(const Table& table) {
  return !table.settings().clock || table.settings().clock->days > 0;
}

const Account* human_in(const Seat& seat) {
  return seat.person() != nullptr && !seat.person()->bot ? seat.person() : nullptr;
}

/// Such as "Ada, Bob". Empty if the account has only the AI for company.
std::string others_at(const Table& table, const Account& own) {
  std::string names;
  for (const Seat& seat : table.seats()) {
    if (seat.person() == nullptr || seat.person()->id == own.id) continue;
    names.append(names.empty() ? "" : ", ").append(seat.person()->name);
  }
  return names;
}

Notification about(const Table& table, std::string title, const std::string& company) {
  return {std::move(title),
          table.game().setup().rules.title + (company.empty() ? "" : " with " + company),
          "/t/" + table.id(), is_slow(table) ? 3 * one_day : live_lifetime};
}

}  // namespace

void Reminders::on_events(const Table& table, std::span<const Event> events) {
  if (!push_.enabled()) return;
  bool stepped = false;
  for (const Event& event : events) {
    const auto* invited = std::get_if<event::Invited>(&event.body);
    const bool started = std::holds_alternative<event::Started>(event.body);
    const bool slow_step = std::holds_alternative<event::Stepped>(event.body) && is_slow(table);
    if ((invited == nullptr && !started && !slow_step) || now() - event.at > newsworthy_for)
      continue;
    stepped = stepped || slow_step;
    if (started && table.game().steps().empty()) tell_of_start(table);
    if (invited != nullptr && !invited->account.bot && table.seat(invited->side)->invited) {
      push_.notify(invited->account.id,
                   about(table, table.settings().host.name + " challenges you", ""));
    }
  }
  if (!stepped) return;
  const Account* mover = table.status() == Status::playing ? human_in(table.mover()) : nullptr;
  if (mover != nullptr && audience_.has(table.id(), mover->id)) {
    waiting_since_[table.id()] = events.back().at;
    return check_soon();
  }
  waiting_since_.erase(table.id());
  tell_of_move(table);
}

void Reminders::tell_of_start(const Table& table) {
  const SharedFixture& fixture = table.settings().tournament;
  std::string title = "Your game has begun";
  if (fixture) {
    title =
        fixture->name + (fixture->final       ? ": the final has begun"
                         : fixture->round > 0 ? std::format(": round {} has begun", fixture->round)
                                              : ": your game has begun");
  }
  for (const Seat& seat : table.seats()) {
    const Account* person = human_in(seat);
    if (person == nullptr || audience_.has(table.id(), person->id)) continue;
    const std::string others = others_at(table, *person);
    // Whoever began a table that started at once is on their way to it.
    const bool awaited = !others.empty() && table.events().back().at > table.created_at();
    if (fixture || awaited) push_.notify(person->id, about(table, title, others));
  }
}

void Reminders::tell_of_move(const Table& table) {
  const Account* mover = table.status() == Status::playing ? human_in(table.mover()) : nullptr;
  if (mover == nullptr) return;
  const std::string others = others_at(table, *mover);
  if (!others.empty()) push_.notify(mover->id, about(table, "Your move", others));
}

void Reminders::check_soon() {
  if (checking_.pending()) return;
  checking_.start(reminder_interval, [this] {
    erase_if(waiting_since_, [this](const auto& each) {
      if (now() - each.second < patience) return false;
      if (const Table* table = directory_.peek(each.first)) tell_of_move(*table);
      return true;
    });
    if (!waiting_since_.empty()) check_soon();
  });
}

}  // namespace sixfold::server
