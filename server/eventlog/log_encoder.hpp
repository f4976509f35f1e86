#pragma once

#include <span>

#include "engine-core/table/table.hpp"
#include "server/eventlog/run.hpp"

namespace sixfold::server::eventlog {

/// A row of `participants`: the account that an event names, which its record leaves out.
struct Participant {
  Seq seq = 0;
  std::optional<Account> account;  ///< Empty if it is deleted.
  std::optional<std::string> was;  ///< The id that `account` replaces, if that is another.
};

/// What some new events change in a table's stored log.
struct LogChange {
  Seq after = 0;  ///< The last event that is stored already.
  Seq last = 0;

  /// The events since the last chunk, in place of those stored. Empty once the table is over.
  std::optional<std::string> tail;

  /// A new chunk that ends with `last`, if one is due. Once the table is over it has every event,
  /// and takes the place of all other chunks.
  std::string chunk;

  std::vector<Participant> participants;
};

/// Turns one table's events into runs as they come. A move rewrites the table's tail, which costs
/// PostgreSQL no index entry, and a tail that has grown becomes a chunk.
class LogEncoder {
 public:
  /// About 20 moves.
  static constexpr std::size_t max_tail_bytes = 448;

  /// For a table whose chunks end with this event.
  explicit LogEncoder(Seq chunked = 0) : chunked_(chunked), encoded_(chunked) {}

  /// The change that stores the table's events after `after`, which the next call takes as made.
  LogChange encode(const Table& table, Seq after);

 private:
  void find_authors(std::span<const Event> events);
  void add(const Event& event);

  /// Each account that the table names, with the last event that does: an earlier one may be
  /// stored as that of the guest whom the account has replaced.
  std::vector<std::pair<std::string, Seq>> authors_;
  RunWriter tail_;
  Seq chunked_;
  Seq encoded_;
};

/// Adds the run's events that lie beyond `events`. Throws if it is damaged.
void decode(std::string run, std::span<const Participant> participants, std::vector<Event>& events);

}  // namespace sixfold::server::eventlog
