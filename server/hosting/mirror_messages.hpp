#pragma once

#include "engine-core/table/command_json.hpp"

// What a mirror and the node that drives its table say to each other.
namespace sixfold::server {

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

}  // namespace sixfold::server
