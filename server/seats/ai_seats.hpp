#pragma once

#include <map>

#include "server/hosting/directory.hpp"
#include "server/seats/engines.hpp"

namespace sixfold::server {

/// Plays every AI seat. Like any client it follows stored events and sends commands, which the
/// table can refuse.
class AiSeats final : public TableObserver {
 public:
  AiSeats(Loop& loop, Directory& directory, Engines& engines, const AiSettings& settings)
      : loop_(loop), directory_(directory), engines_(engines), settings_(settings) {}

  [[nodiscard]] std::size_t thinking() const { return turns_.size(); }

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override { abandon(id); }

 private:
  struct Turn {
    Seq seq = 0;
    Ticket ticket = 0;
    Timer pace;
  };

  void answer(const Question& question, const Engines::Answer& given, Time earliest);
  void send(const TableId& id, const Command& command, bool then_claim);
  void retry(const TableId& id);
  void abandon(const TableId& id);

  Loop& loop_;
  Directory& directory_;
  Engines& engines_;
  const AiSettings& settings_;
  std::map<TableId, Turn> turns_;
};

}  // namespace sixfold::server
