#include "server/puzzles/puzzles.hpp"

#include <cmath>

#include "engine-core/game/analysis/reasons.hpp"
#include "server/puzzles/choice.hpp"

namespace sixfold::server {
namespace {

using puzzles::StoredPuzzle;

Result<PuzzleView> view_of(db::Connection& db, const std::string& id,
                           const std::string& account_id) {
  const auto stored = puzzles::find(db, id, account_id);
  if (!stored) return no_such("puzzle");
  const puzzle::Puzzle& it = stored->puzzle;
  return PuzzleView{id,
                    stored->game,
                    it.rules,
                    it.sides,
                    it.position,
                    it.moves.front(),
                    it.rating,
                    it.themes,
                    it.source,
                    stored->table,
                    puzzles::find_attempt(db, account_id, id)};
}

PuzzleProgress progress_of(db::Connection& db, const std::string& account_id, game::Family game,
                           std::int64_t today) {
  const Rating rating = puzzles::standing_of(db, account_id, game).rating;
  const auto [attempts, solved, run] = puzzles::tally_of(db, account_id, game);
  const auto daily = puzzles::daily(db, game, today);
  const auto tried = daily ? puzzles::find_attempt(db, account_id, *daily) : std::nullopt;
  return {game,
          static_cast<int>(std::lround(rating.value)),
          rating.provisional(),
          attempts,
          solved,
          run,
          daily,
          tried.transform([](const puzzles::Attempt& each) { return each.solved; })};
}

/// `first` is the solver's first move.
std::optional<std::string> reason_of(const puzzle::Puzzle& it, const std::string& first) {
  const auto game = puzzle::start(it).value();
  SearchLine line{.actions = {game->check(first).value().action}};
  const auto moves = static_cast<int>(it.moves.size() / 2);
  if (line.actions[0] == it.moves[1] &&
      std::ranges::contains(it.themes, std::format("mateIn{}", moves))) {
    line.mate = moves;
  }
  std::string reason = analysis::reason_for(*game, line);
  return reason.empty() ? std::nullopt : std::optional(std::move(reason));
}

Result<PuzzleVerdict> judge_try(db::Connection& db, const std::string& id,
                                const std::string& account_id, const PuzzleTry& tried) {
  using enum puzzle::Verdict::Status;
  const auto stored = puzzles::find(db, id, account_id);
  if (!stored) return no_such("puzzle");
  const puzzle::Puzzle& it = stored->puzzle;
  TRY_ASSIGN(const puzzle::Verdict verdict, judge(it, tried.moves));
  if (verdict.status == right && !tried.give_up) {
    return PuzzleVerdict{.status = right,
                         .reply = tried.moves.empty() ? db::Field() : verdict.reply,
                         .attempt = puzzles::find_attempt(db, account_id, id)};
  }
  const bool done = verdict.status == solved;
  PuzzleVerdict answer{.status = done ? solved : wrong,
                       .attempt = puzzles::record_attempt(db, account_id, *stored, done)};
  if (done || tried.give_up) {
    answer.solution.emplace(it.moves.begin() + 1, it.moves.end());
    answer.reason = reason_of(it, done ? tried.moves.front() : it.moves[1]);
  }
  return answer;
}

}  // namespace

Awaitable<> Puzzles::stock() {
  if (stocked_) co_return Result<void>();
  CO_TRY(co_await pool_.run(db::Queue::downloads, puzzles::add_shipped));
  stocked_ = true;
  co_return Result<void>();
}

Awaitable<PuzzleOverview> Puzzles::overview(const Caller& caller, int utc_offset) {
  CO_TRY(caller.require(Scope::any));
  CO_TRY(co_await stock());
  const Millis offset = utc_offset * Millis{60'000};
  const std::int64_t today = (now() + offset) / one_day;
  co_return co_await pool_.run(db::Queue::accounts, [&, id = caller.own_id()](db::Connection& db) {
    return PuzzleOverview{puzzles::streak_of(db, id, offset, today),
                          {progress_of(db, id, game::Family::cube, today),
                           progress_of(db, id, game::Family::chess, today)}};
  });
}

Awaitable<std::vector<PuzzleTheme>> Puzzles::themes() {
  CO_TRY(co_await stock());
  co_return co_await pool_.query<PuzzleTheme>(
      db::Queue::accounts, "select * from puzzle_themes order by puzzles desc, theme limit 300");
}

Awaitable<std::optional<PuzzleView>> Puzzles::next(const Caller& caller, game::Family game,
                                                   std::optional<std::string> theme) {
  CO_TRY(caller.require(Scope::play));
  const std::string& account_id = caller.account().id;
  CO_TRY(searches_.spend(account_id, "requests for a puzzle"));
  CO_TRY(co_await stock());
  const auto choose = [&](db::Connection& db) -> Result<std::optional<PuzzleView>> {
    const auto id = theme == own_theme ? puzzles::next_own(db, account_id, game)
                                       : puzzles::next(db, account_id, game, theme);
    if (!id) return std::nullopt;
    return view_of(db, *id, account_id);
  };
  // Among millions, a rare theme takes long to find.
  co_return co_await pool_.run(theme ? db::Queue::downloads : db::Queue::accounts, choose);
}

Awaitable<PuzzleView> Puzzles::one(const Caller& caller, std::string id) {
  CO_TRY(co_await stock());
  co_return co_await pool_.run(db::Queue::accounts, std::bind_back(view_of, id, caller.own_id()));
}

Awaitable<PuzzleVerdict> Puzzles::attempt(const Caller& caller, std::string id, PuzzleTry tried) {
  CO_TRY(caller.require(Scope::play));
  CO_TRY(co_await stock());
  co_return co_await pool_.run(db::Queue::accounts,
                               std::bind_back(judge_try, id, caller.account().id, tried));
}

}  // namespace sixfold::server
