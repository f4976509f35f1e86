#include "engine-core/cli/uci_search.hpp"

#include <ostream>

#include "engine-core/chess/engine/win_rate.hpp"
#include "engine-core/chess/moves.hpp"

namespace sixfold::cli {

void UciOutput::send(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  stream_ << line + '\n' << std::flush;
}

UciSearch::UciSearch(chess::Engine& engine, chess::History history, Go go, UciOutput& output)
    : engine_(engine),
      history_(std::move(history)),
      go_(std::move(go)),
      output_(output),
      pondering_(go_.ponder),
      thread_([this] { run(); }) {}

UciSearch::~UciSearch() {
  if (go_.infinite || pondering_) stop();
}

void UciSearch::stop() {
  const std::scoped_lock lock(mutex_);
  stopped_ = true;
  released_.notify_one();
}

void UciSearch::ponder_hit() {
  const std::scoped_lock lock(mutex_);
  pondering_ = false;
  released_.notify_one();
}

void UciSearch::run() {
  std::string answer = "0000";
  try {
    answer = think();
  } catch (const std::exception& error) {
    output_.inform(std::string("the search failed: ") + error.what());
  }
  {
    // The protocol forbids an early answer, even if there is nothing left to search.
    std::unique_lock lock(mutex_);
    released_.wait(lock, [this] { return stopped_ || (!go_.infinite && !pondering_); });
  }
  finished_ = true;
  output_.send("bestmove " + answer);
}

std::string UciSearch::think() {
  if (legal_moves(history_.current()).empty()) {
    output_.send(history_.current().in_check() ? "info depth 0 score mate 0"
                                               : "info depth 0 score cp 0");
    return "0000";
  }
  SearchLimits limits = go_.limits;
  limits.cancel = &stopped_;
  limits.on_progress = [this](const SearchResult& so_far) { report(so_far); };
  chess::SearchOptions search_options = go_.search_options;
  search_options.pondering = &pondering_;
  const SearchResult result = engine_.search(history_, limits, search_options);

  if (result.source != SearchSource::search) {
    output_.inform("the move is from the " + std::string(name(result.source)));
  }
  report(result);
  const auto& moves = result.lines.front().actions;
  return moves.size() > 1 ? moves[0] + " ponder " + moves[1] : moves[0];
}

void UciSearch::report(const SearchResult& result) {
  const int hash_full = engine_.hash_full();
  for (std::size_t rank = 0; rank < result.lines.size(); ++rank) {
    const SearchLine& line = result.lines[rank];
    std::string text = "info";
    const auto add = [&text](std::string_view key, auto number) {
      text.append(" ").append(key).append(" ").append(std::to_string(number));
    };
    add("depth", result.depth);
    add("seldepth", result.selective_depth);
    add("multipv", rank + 1);
    add(line.mate ? "score mate" : "score cp", line.mate.value_or(line.score));
    if (go_.show_wdl) {
      const auto [win, draw, loss] = chess::win_rate(history_.current(), line.score);
      add("wdl " + std::to_string(win) + " " + std::to_string(draw), loss);
    }
    add("nodes", result.nodes);
    add("nps", result.nodes_per_second());
    add("hashfull", hash_full);
    add("tbhits", result.tablebase_hits);
    add("time", result.time_ms);
    text += " pv";
    for (const std::string& move : line.actions) text += " " + move;
    output_.send(text);
  }
}

}  // namespace sixfold::cli
