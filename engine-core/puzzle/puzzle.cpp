#include "engine-core/puzzle/puzzle.hpp"

#include <algorithm>
#include <ranges>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/cube/retreat.hpp"
#include "engine-core/game/cube_game.hpp"

namespace sixfold::puzzle {
namespace {

constexpr std::size_t max_moves = 64;

Result<std::unique_ptr<game::Game>> set_up(const Puzzle& puzzle) {
  if (puzzle.position.empty()) return refuse(ErrorCode::invalid_setup, "the position is missing");
  TRY_ASSIGN(auto rules, game::find_rules(puzzle.rules));
  return game::start({std::move(rules), puzzle.position, puzzle.sides});
}

Result<game::Step> play_move(game::Game& game, std::string_view move) {
  TRY_ASSIGN(auto step, game.play(move));
  if (step.ruling) return refuse(ErrorCode::illegal_action, quote(move) + " is not a move");
  return step;
}

bool is_cornered_by(const cube::Position& position, cube::Side rival, cube::Side side) {
  return position.standing().in_play.contains(rival) && is_cornered(position.board(), rival) &&
         last_checker(position.board(), rival) == side;
}

}  // namespace

std::string spaced(const std::vector<std::string>& parts) {
  return {std::from_range, parts | std::views::join_with(' ')};
}

std::string id_of(const Puzzle& puzzle) {
  constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
  std::uint64_t hash = 0;
  for (const std::string& part :
       {puzzle.rules, puzzle.sides, puzzle.position, puzzle.moves.at(0)}) {
    for (const unsigned char byte : part) hash = split_mix(hash, byte);
  }
  std::string id(12, '0');
  for (char& digit : id) {
    digit = digits[hash % digits.size()];
    hash /= digits.size();
  }
  return id;
}

Result<std::unique_ptr<game::Game>> start(const Puzzle& puzzle) {
  TRY_ASSIGN(auto game, set_up(puzzle));
  TRY(play_move(*game, puzzle.moves.at(0)));
  return game;
}

Result<Puzzle> checked(Puzzle puzzle) {
  if (puzzle.moves.empty() || puzzle.moves.size() % 2 != 0 || puzzle.moves.size() > max_moves) {
    return refuse(ErrorCode::invalid_file,
                  "the moves must be an even number from 2 to 64, the first the rival's and the "
                  "last the solver's, not " +
                      std::to_string(puzzle.moves.size()));
  }
  TRY_ASSIGN(const auto game, set_up(puzzle));
  puzzle.rules = game->setup().rules.id;
  puzzle.position = game->setup().position;
  for (std::string& move : puzzle.moves) {
    TRY_ASSIGN(auto step, play_move(*game, move));
    move = std::move(step.action);
  }
  const auto steps = game->steps();
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if ((steps[i].side == steps[1].side) != (i % 2 == 1)) {
      return refuse(ErrorCode::invalid_file, "the solver and a rival must move by turns");
    }
  }
  return puzzle;
}

bool has_mated(const game::Game& game) {
  if (game.setup().rules.family == game::Family::chess) {
    const auto outcome = game.outcome();
    return outcome && outcome->reason == game::EndReason::checkmate;
  }
  const cube::Position& after = game::cube_position(game);
  if (!after.board().mechanisms().has_check()) return false;
  const cube::Side side = game.steps().back().side;
  return std::ranges::any_of(cube::all_sides, [&](cube::Side rival) {
    if (!is_cornered_by(after, rival, side)) return false;
    cube::Position before = after;
    before.undo();
    return !is_cornered(before.board(), rival);
  });
}

Result<Verdict> judge(const Puzzle& puzzle, std::span<const std::string> attempt) {
  using enum Verdict::Status;
  TRY_ASSIGN(const auto game, start(puzzle));
  Verdict verdict{right};
  for (const std::string& move : attempt) {
    if (verdict.status != right) {
      return refuse(ErrorCode::illegal_action, "the puzzle was over before " + quote(move));
    }
    const std::size_t index = game->steps().size();
    TRY_ASSIGN(const auto step, play_move(*game, move));
    const bool expected = step.action == puzzle.moves.at(index);
    if (expected && index + 1 < puzzle.moves.size()) {
      verdict.reply = puzzle.moves[index + 1];
      TRY(play_move(*game, verdict.reply));
    } else {
      verdict = {expected || has_mated(*game) ? solved : wrong};
    }
  }
  return verdict;
}

}  // namespace sixfold::puzzle
