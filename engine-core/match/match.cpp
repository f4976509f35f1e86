#include "engine-core/match/match.hpp"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/engine/footprint.hpp"

namespace sixfold::match {
namespace {

/// The engines of one thread: the first player's, then one for each other team, so that no team
/// profits from what another has searched.
using Engines = std::vector<std::unique_ptr<MatchEngine>>;

/// The first of the engines plays for the first player.
const PlayerSpec& player_of(const Plan& plan, int index) {
  return plan.players[plan.balance || index == 0 ? 0 : 1];
}

Result<Engines> start_engines(const Plan& plan, int teams) {
  Engines engines;
  for (int index = 0; index < teams; ++index) {
    TRY_ASSIGN(auto engine,
               MatchEngine::start(player_of(plan, index), plan.setup.rules,
                                  std::chrono::milliseconds(plan.rules.time_margin_ms)));
    engines.push_back(std::move(engine));
  }
  return engines;
}

/// For all the built-in chess engines that play at once.
Result<void> check_room(const Plan& plan) {
  const int games = std::min(plan.concurrency, plan.games + 1);
  chess::Footprint needed;
  for (const int index : {0, 1}) {
    const PlayerSpec& player = player_of(plan, index);
    if (player.outside) continue;
    const chess::Footprint own = footprint(player.own.settings.chess, games);
    needed.megabytes += own.megabytes;
    needed.threads = std::max(needed.threads, own.threads);
  }
  return chess::check_room(needed).transform_error([](Error error) {
    error.message.insert(0, "lower Hash, Threads or --concurrency: ");
    return error;
  });
}

Result<void> check(const Plan& plan, const game::Game& start) {
  const auto fault = [](std::string message) {
    return refuse(ErrorCode::invalid_setup, std::move(message));
  };
  if (start.seats().size() < 2) return fault("a match needs two seats or more, and this has one");
  if (plan.balance && plan.sprt) return fault("an SPRT needs two players, and a balance has one");
  if (plan.setup.rules.family == game::Family::chess) return check_room(plan);
  if (start.setup().rounds == game::Setup::no_round_limit) {
    return fault("a cube match needs a round limit, or a game might never end");
  }
  if (plan.rules.adjudication.win_score || plan.rules.adjudication.draw_score) {
    return fault("only chess and chess960 games can be adjudicated");
  }
  return {};
}

int random_plies(const Plan& plan, int seats) {
  const bool drawn = plan.setup.position.empty() && !game::draw_start(plan.setup.rules, 0).empty();
  return plan.random_plies.value_or(drawn || !plan.openings.empty() ? 0
                                                                    : usual_random_plies(seats));
}

class Match {
 public:
  Match(const Plan& plan, const game::Game& start, const GameListener& listener,
        std::atomic<bool>& stop)
      : plan_(plan),
        sides_(start.seats()),
        teams_(game::teams_of(start.setup().sides)),
        set_size_(plan.balance ? 1 : team_count()),
        picker_(plan.setup, plan.openings, random_plies(plan, static_cast<int>(sides_.size())),
                plan.seed),
        listener_(listener),
        stop_(stop),
        summary_{.planned_games = (plan.games + set_size_ - 1) / set_size_ * set_size_,
                 .tally = Tally(teams_, !plan.balance)} {}

  Result<Summary> run() {
    TRY(picker_.pick(0));
    std::vector<Engines> engines_by_thread;
    while (std::ssize(engines_by_thread) < std::min(plan_.concurrency, summary_.planned_games)) {
      TRY_ASSIGN(auto engines, start_engines(plan_, team_count()));
      engines_by_thread.push_back(std::move(engines));
    }
    auto& [first, second] =
        summary_.names = {engines_by_thread[0][0]->name(), engines_by_thread[0][1]->name()};
    if (first == second) {
      first += plan_.balance ? "" : " (first)";
      second += " (second)";
    }
    {
      std::vector<std::jthread> threads;
      threads.reserve(engines_by_thread.size());
      for (const Engines& engines : engines_by_thread)
        threads.emplace_back([this, &engines] { work(engines); });
    }
    if (summary_.stop == Summary::Stop::finished && summary_.tally.games < summary_.planned_games) {
      summary_.stop = Summary::Stop::interrupted;
    }
    return std::move(summary_);
  }

 private:
  [[nodiscard]] int team_count() const { return static_cast<int>(teams_.size()); }
  [[nodiscard]] int seat_of(game::Side side) const {
    return static_cast<int>(std::ranges::find(sides_, side) - sides_.begin());
  }

  void work(const Engines& engines) {
    for (int number = 0; !stop_ && (number = next_++) < summary_.planned_games;) {
      Result<void> played;
      try {
        played = play(engines, number);
      } catch (const std::exception& error) {
        played = refuse(ErrorCode::engine_failed, error.what());
      }
      if (played) continue;
      const std::scoped_lock lock(mutex_);
      if (stop_.exchange(true)) return;
      summary_.stop = Summary::Stop::failed;
      summary_.failure = played.error();
    }
  }

  Result<void> play(const Engines& engines, int number) {
    auto game = picker_.pick(number / set_size_);
    if (!game) return std::unexpected(game.error());
    const int first_team = number % set_size_;
    std::vector<Seat> seats(sides_.size());
    for (int team = 0; team < team_count(); ++team) {
      const int index = (team - first_team + team_count()) % team_count();
      TRY(engines[index]->new_game());
      for (const game::Side side : teams_[team]) {
        seats[seat_of(side)] = {engines[index].get(), player_of(plan_, index).limits,
                                split_mix(split_mix(plan_.seed, number + 1), seat_of(side))};
      }
    }
    auto record = referee(std::move(*game), std::move(seats), plan_.rules, stop_);
    if (!record) return {};
    record->number = number;
    record->first_seat = seat_of(teams_[first_team].front());
    return count(*record);
  }

  Result<void> count(const GameRecord& record) {
    const std::scoped_lock lock(mutex_);
    // A game counted after the test's verdict could take the ratio back between its bounds.
    if (stop_) return {};
    summary_.tally.add(record);
    TRY(listener_(record, summary_));
    if (plan_.sprt &&
        plan_.sprt->verdict(summary_.tally.comparison.sets) != Sprt::Verdict::undecided) {
      summary_.stop = Summary::Stop::sprt;
      stop_ = true;
    }
    return {};
  }

  const Plan& plan_;
  std::vector<game::Side> sides_;
  std::vector<std::vector<game::Side>> teams_;
  int set_size_;
  OpeningPicker picker_;
  const GameListener& listener_;
  std::atomic<bool>& stop_;
  std::atomic<int> next_ = 0;
  std::mutex mutex_;  ///< Guards the summary while games are played.
  Summary summary_;
};

}  // namespace

std::string_view name(Summary::Stop stop) {
  constexpr std::array<std::string_view, 4> names{"finished", "sprt", "interrupted", "failed"};
  return names[std::to_underlying(stop)];
}

Result<Summary> run(const Plan& plan, const GameListener& listener, std::atomic<bool>& stop) {
  TRY_ASSIGN(const auto start, game::start(plan.setup));
  return check(plan, *start).and_then([&] { return Match(plan, *start, listener, stop).run(); });
}

}  // namespace sixfold::match
