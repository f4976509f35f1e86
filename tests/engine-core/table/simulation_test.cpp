// Drives tables with seeded random commands, sensible and not, and checks after each what must
// always hold.
#include <random>

#include <doctest/doctest.h>

#include "engine-core/table/decide.hpp"
#include "engine-core/table/event_json.hpp"
#include "engine-core/table/timing.hpp"
#include "tests/engine-core/table/fixtures.hpp"

using namespace sixfold;
using namespace sixfold;
using namespace sixfold::command;
using namespace sixfold::fixtures;

namespace {

class Simulation {
 public:
  /// Plays one table until it is over, and a little beyond.
  void run_table() {
    table_ = Table("table");
    sent_.clear();
    const auto& rules = rules_.at(below(static_cast<int>(rules_.size())));
    Create create{.setup = {rules}};
    if (rules.family == game::Family::cube) create.setup.rounds = 10;
    if (below(4) > 0) create.clock = TimeControl{1000 + below(60'000), below(3) * 1000};
    if (below(20) == 0) create.clock = TimeControl::days_per_move(1);
    create.ready_check = below(4) == 0;
    if (rules.key == "chess" && create.clock) create.rated = below(2) == 0;
    if (rules.key == "chess960") create.invitations = {{2, bob()}};
    REQUIRE(execute(table_, {ann(), 0, "create", create}, time_));

    for (int after_the_end = 0; after_the_end < 20; after_the_end += table_.live() ? 0 : 1) {
      pass_time();
      send(next_command());
      check_state();
    }
    check_replay();
    if (const auto outcome = table_.game().outcome()) ++ends[std::string(name(outcome->reason))];
  }

  int commands = 0;
  std::map<std::string, int> ends;  ///< And take-backs.
  std::map<std::string, int> refusals;

 private:
  int below(int bound) { return static_cast<int>(random_() % bound); }

  void pass_time() {
    time_ += below(200) == 0 ? below(30'000) : below(100);
    if (below(500) == 0) {
      const Time since = time_;
      advance(table_, since);
      const auto owed = time_left(table_, table_.game().turn(), since);
      const auto steps = table_.game().steps().size();
      resume(table_, since, time_ += 3'600'000);
      REQUIRE(table_.game().steps().size() == steps);
      REQUIRE(time_left(table_, table_.game().turn(), time_) == owed);
    }
    advance(table_, time_);
  }

  std::string any_action() {
    const auto legal = table_.game().legal_actions();
    return legal.empty() ? "pass" : legal.at(below(static_cast<int>(legal.size()))).action;
  }

  CommandBody any_body() {
    const Side side = 1 + below(6);
    const Seq seq = table_.seq() + 1 - below(4);
    const Offer offer = below(8) == 0 ? Offer::stop : Offer::take_back;
    switch (below(12)) {
      case 0:
        return below(2) == 0 ? Sit{} : Sit{side};
      case 1:
        return SeatAi{side};
      case 2:
        return Vacate{side};
      case 3:
        return Claim{seq};
      case 4:
        return SetAutoClaim{below(2) == 0};
      case 5:
        if (below(40) > 0) return Act{seq, "timeout:" + std::to_string(side)};
        return std::array<CommandBody, 4>{Resign{}, Close{}, Abort{}, Decline{}}.at(below(4));
      case 6:
        return Act{seq, "e2e4"};
      case 7:
        return SetReady{below(4) > 0};
      case 8:
        return below(8) == 0 ? CommandBody(MakeOffer{seq, offer}) : RejectOffer{offer};
      case 9:
        return SetPresence{below(3) > 0};
      default:
        return Act{seq, any_action()};
    }
  }

  Command next_command() {
    if (!sent_.empty() && below(10) == 0) return sent_.at(below(static_cast<int>(sent_.size())));
    Command command{people_.at(below(3)), 0, std::to_string(commands), any_body(), below(2000)};
    if (table_.status() == Status::playing && below(4) == 0) {
      const Seat& mover = *table_.seat(table_.game().turn());
      command.body = Act{table_.seq(), any_action()};
      command.author = mover.ai_level() ? Account{} : *mover.person();
      command.ai_seat = mover.ai_level() ? mover.side : 0;
    }
    return sent_.emplace_back(command);
  }

  void send(const Command& command) {
    ++commands;
    const Seq before = table_.seq();
    const bool was_live = table_.live();
    const bool is_resend = table_.result_of(command.key()).has_value();
    const Seat* seat =
        command.ai_seat != 0 ? table_.seat(command.ai_seat) : table_.seat_of(command.author);
    const auto result = execute(table_, command, time_);
    if (table_.seq() > before) {
      const Millis commit_time = below(3);
      table_.excuse(commit_time);
      time_ += commit_time;
    }
    if (!result) ++refusals[std::string(result.error().code_name())];

    if (is_resend) REQUIRE(result);
    if (!result || is_resend || !was_live) REQUIRE(table_.seq() == before);
    for (const Event& event : table_.events().subspan(before)) {
      if (std::holds_alternative<event::TakenBack>(event.body)) ++ends["taken back"];
      const auto* step = std::get_if<event::Stepped>(&event.body);
      if (step == nullptr || step->side == 0) continue;
      REQUIRE((seat != nullptr && seat->side == step->side));
      if (!step->lag) continue;
      REQUIRE(step->clock > 0);
      REQUIRE(step->lag->refund <= command.round_trip);
      REQUIRE(step->lag->quota <= lag_gains_at_most * lag_gain(*table_.settings().clock));
    }
  }

  void check_state() const {
    const bool over = table_.game().outcome().has_value();
    REQUIRE(over == (table_.status() == Status::finished));
    if (const auto deadline = next_deadline(table_)) REQUIRE(*deadline > time_);
    for (const Seat& seat : table_.seats()) {
      if (table_.status() == Status::playing) REQUIRE(seat.occupant);
      if (table_.settings().rated) REQUIRE_FALSE(seat.ai_level());
      REQUIRE((seat.clock >= 0 && seat.lag_quota >= 0));
      if (seat.person() != nullptr) REQUIRE(table_.seat_of(*seat.person()) == &seat);
    }
  }

  void check_replay() const {
    Table again("table");
    for (const Event& event : table_.events()) again.apply(from_json<Event>(to_json(event)));
    again.excuse(table_.excused());
    REQUIRE(again.running_since() == table_.running_since());
    REQUIRE(again.status() == table_.status());
    REQUIRE(again.game().position() == table_.game().position());
    for (const Seat& seat : table_.seats()) REQUIRE(again.seat(seat.side)->clock == seat.clock);
  }

  std::mt19937_64 random_{6};
  std::vector<game::Rules> rules_ = game::built_in_rules();
  std::vector<Account> people_{ann(), bob(), eve()};
  Table table_{"table"};
  std::vector<Command> sent_;
  Time time_ = 0;
};

}  // namespace

TEST_CASE("a million random commands break no table") {
  Simulation simulation;
  const char* fewer = secure_getenv("SIXFOLD_SIMULATED_COMMANDS");  // For slow sanitizers.
  while (simulation.commands < (fewer != nullptr ? std::stoi(fewer) : 1'000'000)) {
    simulation.run_table();
  }
  if (fewer != nullptr) return;

  // Without these, the run would prove little.
  for (const char* end : {"checkmate", "timeout", "resignation", "last-standing", "round-limit",
                          "agreement", "taken back"}) {
    CHECK_MESSAGE(simulation.ends[end] > 0, end);
  }
  for (const char* code : {"stale", "out-of-turn", "illegal-action", "seat-taken", "not-host"}) {
    CHECK_MESSAGE(simulation.refusals[code] > 0, code);
  }
}
