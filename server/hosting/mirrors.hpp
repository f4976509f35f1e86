#pragma once

#include <map>
#include <set>

#include <boost/unordered/unordered_flat_set.hpp>
#include <boost/unordered/unordered_node_map.hpp>

#include "engine-core/table/command_json.hpp"
#include "server/hosting/event_log.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/hosting/request.hpp"

namespace sixfold::server {

using TableIds = boost::unordered_flat_set<TableId>;

// What a mirror and the node that drives its table say to each other.

struct MirrorEvents {
  static constexpr std::string_view topic = "table.events";
  TableId table;
  Seq seq = 0;
  std::vector<boost::json::value> events;  ///< The mirror reads them, to notice if it cannot.
  Millis excused = 0;
};
BOOST_DESCRIBE_STRUCT(MirrorEvents, (), (table, seq, events, excused))

/// A command, whose answer has only `seq`; or else a read of the events after `after`.
struct MirrorRequest {
  static constexpr std::string_view topic = "table.request";
  using Answer = MirrorEvents;
  TableId table;
  std::optional<Command> command;
  Seq after = 0;
};
BOOST_DESCRIBE_STRUCT(MirrorRequest, (), (table, command, after))

struct MirrorClosed {
  static constexpr std::string_view topic = "table.leave";
  TableId table;
};
BOOST_DESCRIBE_STRUCT(MirrorClosed, (), (table))

/// The node had to stop driving the table.
struct MirrorLost {
  static constexpr std::string_view topic = "table.lost";
  TableId table;
};
BOOST_DESCRIBE_STRUCT(MirrorLost, (), (table))

/// Copies of live tables that other nodes drive. A mirror starts from the database, follows the
/// events that the holder sends once they are stored, and passes every request on to the holder.
/// At any sign of trouble it closes, and the database says where the table is now. Its requests
/// are then sent again, which a command's id makes harmless. mirror_feed.hpp is the other end.
class Mirrors {
 public:
  using OnEvents = std::function<void(const Table& table, std::span<const Event> events)>;

  /// The mirror has closed, and leaves these requests unanswered.
  using OnClosed = std::function<void(const TableId& id, TableRequests requests)>;

  Mirrors(Loop& loop, Relay& relay, Metrics& metrics, OnEvents on_events, OnClosed on_closed);

  [[nodiscard]] bool contains(const TableId& id) const { return mirrors_.contains(id); }

  /// `stored` names its holder.
  Result<void> open(StoredTable stored);

  /// The mirror must be open.
  void submit(const TableId& id, TableRequest request);

  /// Closes the mirror, if there is one, without a call of `on_closed`.
  TableRequests close(const TableId& id);

  /// Closes those that nobody has used lately, except the kept ones.
  void close_idle(const TableIds& kept);

 private:
  struct Mirror {
    Table table;
    NodeId holder = 0;
    Time used = 0;
    std::map<std::uint64_t, TableRequest> waiting;  ///< In the order of arrival.
  };

  /// Passes a waiting request to the holder, and gives it the answer.
  Awaitable<> forward(NodeId holder, std::uint64_t number, MirrorRequest asked);
  void take_events(Mirror& mirror, const MirrorEvents& message);
  void close_soon(const TableId& id);
  [[nodiscard]] Mirror* find(NodeId holder, const TableId& id);

  Loop& loop_;
  Relay& relay_;
  Metrics& metrics_;
  OnEvents on_events_;
  OnClosed on_closed_;
  boost::unordered_node_map<TableId, Mirror> mirrors_;
  std::set<TableId> broken_;  ///< They send nothing more, and close soon.
  std::uint64_t last_number_ = 0;
  Timer closing_;
};

}  // namespace sixfold::server
