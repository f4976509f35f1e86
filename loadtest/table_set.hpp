#pragma once

#include <deque>
#include <map>
#include <string>

#include "loadtest/harness.hpp"
#include "loadtest/match.hpp"

namespace sixfold::load {

/// Many tables in play. One in 20 is cube chess for six, and the others are chess.
class TableSet {
 public:
  enum class SideTraffic {
    none,  ///< Only the seats, which only move.
    /// A spectator at one table in 5 and a lobby watcher for every 200. Everyone joins the table's
    /// chat. For every 100 moves there is a line of chat, and for every 200 a reconnection.
    usual,
  };

  struct Measurement {
    double moves_per_second = 0;
    double p99_ms = 0;
    double memory_mb = 0;
    std::map<std::string, double> cores;  ///< By program.
  };

  /// Returns once every game has started.
  TableSet(Harness& harness, int tables, SideTraffic side_traffic);

  /// Moves fall due at this rate, at one table after another, whatever the server does.
  void play_at(int rate);

  /// Each table moves as soon as all its seats have its last move.
  void play_flat_out();

  /// One move falls due at every table, and no more.
  void play_once();

  /// Lets no more moves fall due, and waits for the rest.
  void rest();

  /// Adds to the report, under names with this prefix, what happens during `wait` and until the
  /// moves that fell due in it are made. The tables must be playing, and are at rest afterwards.
  Measurement measure(const std::string& prefix, const std::function<void()>& wait);

  [[nodiscard]] std::size_t connections() const { return group_.size(); }
  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  void release_due_moves();

  Harness& harness_;
  SideTraffic side_traffic_;
  Tally tally_;
  std::deque<Match> matches_;
  ClientGroup group_;  ///< After the matches, so that it quits before they end.
  Timer pace_;
  Moment began_;
  int rate_ = 0;
  std::int64_t released_ = 0;  ///< Since `began_`.
  std::size_t turn_ = 0;
};

}  // namespace sixfold::load
