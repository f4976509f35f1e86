#include "engine-core/match/suite.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/base/utf8.hpp"
#include "engine-core/chess/history.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/score.hpp"
#include "engine-core/match/epd.hpp"

namespace sixfold::match {
namespace {

Result<void> read_operand(Problem& problem, std::string_view opcode, std::string_view operand) {
  if (opcode == "dm" || (opcode == "bm" && operand.starts_with('#'))) {
    const int moves = parse_int(operand.substr(operand.starts_with('#') ? 1 : 0)).value_or(0);
    if (moves == 0 || moves < -chess::mate_score || moves > chess::mate_score) {
      return refuse(ErrorCode::invalid_file, quote(operand) + " is not a number of moves to mate");
    }
    problem.mate = moves;
    return {};
  }
  // Some suites put commas between moves.
  if (operand.ends_with(',')) operand.remove_suffix(1);
  return parse_move(problem.position, operand).transform([&](chess::Move move) {
    (opcode == "bm" ? problem.best : problem.avoid)
        .push_back(to_uci(move, problem.position.variant()));
  });
}

Result<Problem> problem_of(const EpdRecord& record) {
  if (chess::History(record.position).ending()) {
    return refuse(ErrorCode::invalid_file, "the game is over");
  }
  Problem problem{record.position, "line " + std::to_string(record.line)};
  for (const auto& [opcode, operands] : record.operations) {
    if (operands.empty()) continue;
    if (opcode == "id") problem.id = to_clean_utf8(operands.front());
    if (opcode != "bm" && opcode != "am" && opcode != "dm") continue;
    problem.demand += (problem.demand.empty() ? "" : "; ") + opcode;
    for (const std::string& operand : operands) {
      TRY(read_operand(problem, opcode, operand));
      problem.demand += " " + to_clean_utf8(operand);
    }
  }
  if (problem.demand.empty()) return refuse(ErrorCode::invalid_file, "it has no bm, am or dm");
  return problem;
}

}  // namespace

bool Problem::solved_by(const SearchLine& line) const {
  const std::string& move = line.actions.front();
  const bool mates = mate && line.mate && (*line.mate > 0) == (*mate > 0) &&
                     std::llabs(*line.mate) <= std::llabs(*mate);
  return (!mate || mates) && (best.empty() || std::ranges::contains(best, move)) &&
         !std::ranges::contains(avoid, move);
}

std::string Problem::describe(const SearchLine& line) const {
  return to_san(position, parse_move(position, line.actions.front()).value()) + " (" +
         (line.mate ? "#" + std::to_string(*line.mate) : std::to_string(line.score)) + ")";
}

Result<std::vector<Problem>> read_suite(std::istream& stream, chess::Variant variant) {
  TRY_ASSIGN(const auto records, read_epd(stream, variant));
  if (records.empty()) return refuse(ErrorCode::invalid_file, "it holds no positions");
  std::vector<Problem> problems;
  for (const EpdRecord& record : records) {
    auto problem = problem_of(record);
    if (!problem) {
      return refuse(ErrorCode::invalid_file,
                    "line " + std::to_string(record.line) + ": " + problem.error().message);
    }
    problems.push_back(std::move(*problem));
  }
  return problems;
}

}  // namespace sixfold::match
