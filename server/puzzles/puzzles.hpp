#pragma once

#include "server/puzzles/attempts.hpp"
#include "server/runtime/rate_limiter.hpp"

namespace sixfold::puzzle {
BOOST_DESCRIBE_ENUM(Verdict::Status, wrong, right, solved)
}

namespace sixfold::server {

/// A puzzle without its solution.
struct PuzzleView {
  std::string id;
  game::Family game = game::Family::chess;
  std::string rules;
  std::string sides;
  std::string position;
  std::string first_move;
  int rating = 0;
  std::vector<std::string> themes;
  std::string source;
  std::optional<TableId> table;
  std::optional<puzzles::Attempt> attempt;  ///< The caller's.
};
BOOST_DESCRIBE_STRUCT(PuzzleView, (),
                      (id, game, rules, sides, position, first_move, rating, themes, source, table,
                       attempt))

struct PuzzleProgress {
  game::Family game = game::Family::chess;
  int rating = 0;
  bool provisional = true;
  int attempts = 0;
  int solved = 0;
  int run = 0;
  std::optional<std::string> daily;
  std::optional<bool> daily_solved;  ///< None until it has been tried.
};
BOOST_DESCRIBE_STRUCT(PuzzleProgress, (),
                      (game, rating, provisional, attempts, solved, run, daily, daily_solved))

struct PuzzleOverview {
  puzzles::Streak streak;
  std::vector<PuzzleProgress> games;
};
BOOST_DESCRIBE_STRUCT(PuzzleOverview, (), (streak, games))

struct PuzzleTheme {
  game::Family game = game::Family::chess;
  std::string theme;
  int puzzles = 0;
};
BOOST_DESCRIBE_STRUCT(PuzzleTheme, (), (game, theme, puzzles))

struct PuzzleTry {
  std::vector<std::string> moves;  ///< The solver's so far.
  bool give_up = false;

  static constexpr JsonField json_fields[]{{.name = "moves", .most = 32},
                                           {.name = "give_up", .optional = true}};
};
BOOST_DESCRIBE_STRUCT(PuzzleTry, (), (moves, give_up))

struct PuzzleVerdict {
  puzzle::Verdict::Status status = puzzle::Verdict::Status::wrong;
  std::optional<std::string> reply;
  /// Once it is solved or given up: the moves after the first, and what the solver's first does.
  std::optional<std::vector<std::string>> solution;
  std::optional<std::string> reason;
  std::optional<puzzles::Attempt> attempt;  ///< Once there is one that counts.
};
BOOST_DESCRIBE_STRUCT(PuzzleVerdict, (), (status, reply, solution, reason, attempt))

/// Solving puzzles. The server keeps each solution, and judges each move.
class Puzzles {
 public:
  /// The theme that stands for a player's own puzzles.
  static constexpr std::string_view own_theme = "own";

  Puzzles(db::Pool& pool, int rate_scale) : pool_(pool), searches_({120, 1000}, rate_scale) {}

  /// `utc_offset` says when the caller's days begin: in minutes ahead of UTC.
  Awaitable<PuzzleOverview> overview(const Caller& caller, int utc_offset);
  Awaitable<std::vector<PuzzleTheme>> themes();

  /// Nothing once the caller has tried them all.
  Awaitable<std::optional<PuzzleView>> next(const Caller& caller, game::Family game,
                                            std::optional<std::string> theme);
  Awaitable<PuzzleView> one(const Caller& caller, std::string id);

  /// The first wrong move, solution or giving up is the attempt that counts.
  Awaitable<PuzzleVerdict> attempt(const Caller& caller, std::string id, PuzzleTry tried);

 private:
  /// The shipped puzzles go into the database when they are first wanted, so no start waits.
  Awaitable<> stock();

  db::Pool& pool_;
  RateLimiter searches_;
  bool stocked_ = false;
};

}  // namespace sixfold::server
