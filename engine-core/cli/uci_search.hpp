#pragma once

#include <atomic>
#include <condition_variable>
#include <iosfwd>
#include <mutex>
#include <string>
#include <thread>

#include "engine-core/cli/uci_parser.hpp"

namespace sixfold::cli {

/// Writes whole lines at once, from any thread.
class UciOutput {
 public:
  explicit UciOutput(std::ostream& stream) : stream_(stream) {}

  void send(const std::string& line);
  void inform(const std::string& message) { send("info string " + message); }

 private:
  std::ostream& stream_;
  std::mutex mutex_;
};

/// One `go`, on a thread of its own, from its `info` lines to its `bestmove`.
class UciSearch {
 public:
  /// Nothing else may use the engine until the search has `finished`.
  UciSearch(chess::Engine& engine, chess::History history, Go go, UciOutput& output);

  /// Lets a search that has limits reach them, and stops one that would wait for ever.
  ~UciSearch();
  UciSearch(const UciSearch&) = delete;
  UciSearch& operator=(const UciSearch&) = delete;

  void stop();
  void ponder_hit();

  /// True from just before `bestmove`, so a client that has seen it finds the engine free.
  [[nodiscard]] bool finished() const { return finished_; }

 private:
  void run();
  std::string think();
  void report(const SearchResult& result);

  chess::Engine& engine_;
  chess::History history_;
  Go go_;
  UciOutput& output_;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> pondering_;
  std::atomic<bool> finished_ = false;
  std::mutex mutex_;
  std::condition_variable released_;
  std::jthread thread_;  ///< Last, so that it starts after the rest and ends before it.
};

}  // namespace sixfold::cli
