#include "server/tables/table_record.hpp"

#include <array>
#include <ctime>

#include "engine-core/game/chess_pgn.hpp"

namespace sixfold::server {
namespace {

constexpr Millis second = 1000;

std::string date_text(Time time) {
  const std::time_t seconds = time / second;
  std::tm parts{};
  std::array<char, sizeof "YYYY.MM.DD"> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%Y.%m.%d", gmtime_r(&seconds, &parts))};
}

std::string time_control_text(const std::optional<TimeControl>& clock) {
  if (!clock) return "-";
  // PGN writes "moves/seconds" for a period, and the last period repeats.
  if (clock->days > 0) return "1/" + std::to_string(clock->days * one_day / second);
  return std::to_string(clock->initial / second) + "+" + std::to_string(clock->increment / second);
}

/// The mover's time left after each step that stands. Days per move are no clock worth recording.
std::vector<std::int64_t> clocks_of(const Table& table) {
  std::vector<std::int64_t> clocks;
  if (const auto& control = table.settings().clock; !control || control->days > 0) return clocks;
  for (std::size_t i = 0; i < table.game().steps().size(); ++i) {
    clocks.push_back(table.step(i).clock.value_or(0));
  }
  return clocks;
}

std::string built_in_name(int level) { return "Sixfold AI level " + std::to_string(level); }

/// Names whoever made a step in the place of its seat's occupant.
std::vector<std::string> comments_of(const Table& table) {
  std::vector<std::string> comments(table.game().steps().size());
  for (std::size_t i = 0; i < comments.size(); ++i) {
    if (const auto level = table.step(i).stand_in)
      comments[i] = "Played by " + built_in_name(*level);
  }
  return comments;
}

}  // namespace

std::string seat_name(const Seat& seat) {
  if (const Account* person = seat.person()) return person->name;
  const Ai* ai = seat.ai();
  if (ai == nullptr) return "?";
  return ai->engine.empty() ? built_in_name(ai->level) : ai->engine;
}

std::string table_pgn(const Table& table) {
  std::vector<std::pair<std::string, std::string>> tags{
      {"Event", table.settings().rated ? "Rated game" : "Casual game"},
      {"Site", "Sixfold"},
      {"Date", date_text(table.created_at())},
      {"White", seat_name(table.seats().front())},
      {"Black", seat_name(table.seats().back())},
      {"TimeControl", time_control_text(table.settings().clock)}};
  for (const Seat& seat : table.seats()) {
    if (seat.person() == nullptr || !seat.person()->bot) continue;
    tags.emplace_back(seat.side == 1 ? "WhiteTitle" : "BlackTitle", "BOT");
  }
  return game::write_pgn(table.game(), tags, clocks_of(table), comments_of(table));
}

}  // namespace sixfold::server
