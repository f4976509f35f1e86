#pragma once

#include <map>

#include "server/hosting/directory.hpp"
#include "server/seats/engines.hpp"
#include "server/seats/hint.hpp"
#include "server/seats/offered_engine.hpp"

namespace sixfold::server {

/// Gives hints to the player whose turn it is. The table has stored and told that there was a hint
/// before the player hears it.
class Hints final : public TableObserver {
 public:
  /// At all tables together. Each has one at most, and a new request replaces it.
  static constexpr std::size_t max_pending = 256;

  using OnHint = std::move_only_function<void(Result<Hint>)>;

  Hints(Directory& directory, Engines& engines, std::span<const OfferedEngine> offered,
        const chess::OpeningNames& openings)
      : directory_(directory), engines_(engines), offered_(offered), openings_(openings) {}

  void ask(const TableId& id, const Account& asker, const HintRequest& request, OnHint done);

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override;

 private:
  struct Pending {
    Seq seq = 0;
    Ticket ticket = 0;
    Command command;
    OnHint done;
  };

  [[nodiscard]] Result<void> check(const Table& table, const Command& command,
                                   const HintRequest& request) const;
  void deliver(const Question& question, const std::optional<Engines::Answer>& answer);
  void refuse_pending(const TableId& id, ErrorCode code, const std::string& message);

  Directory& directory_;
  Engines& engines_;
  std::span<const OfferedEngine> offered_;
  const chess::OpeningNames& openings_;
  std::map<TableId, Pending> pending_;
};

}  // namespace sixfold::server
