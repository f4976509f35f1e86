#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include <boost/json/fwd.hpp>

#include "server/hosting/relay/frames.hpp"
#include "server/runtime/loop.hpp"

namespace sixfold::server {

/// Carries JSON messages between the nodes, in order for each pair. A message can be lost, but
/// never unnoticed: both ends then hear that their link is fresh, forget what the other has told
/// them, and say their own part again. A node that is alone sends nothing.
///
/// Neighbouring releases run side by side during an upgrade, so a topic and its fields keep their
/// meaning, and unknown ones are passed over.
class Relay {
 public:
  /// An idle link carries an empty frame this often, which shows if the last full one was lost.
  static constexpr Millis pulse_interval = 500;

  struct LinkChange {
    NodeId node = 0;
    bool gone = false;    ///< Its lease has ended. Otherwise the link is new, or has lost messages.
    Time last_heard = 0;  ///< When its last frame came.
  };

  using Value = boost::json::value;
  using Wire = std::function<void(const std::string& channel, std::string frame)>;
  using Handler = std::function<void(NodeId from, const Value& message)>;
  using Reply = std::function<void(const Value& answer)>;
  using Service = std::function<void(NodeId from, const Value& question, Reply reply)>;

  /// The answer is null if the link broke first. The other node may then have acted, or not.
  using OnReply = std::move_only_function<void(const Value* answer)>;

  /// `wire` takes frames to a channel, and may drop them.
  explicit Relay(Loop& loop, Wire wire = {}) : loop_(loop), wire_(std::move(wire)), pulse_(loop) {}

  // A handler or a service may throw if it cannot read its message.
  void on(std::string topic, Handler handler);
  void serve(std::string topic, Service service);
  void on_link(std::function<void(const LinkChange&)> handler);

  // Nothing is delivered or answered within these calls. A node may also address itself.
  void send(NodeId to, std::string_view topic, const Value& message);
  void ask(NodeId to, std::string_view topic, const Value& question, OnReply done);

  /// To every other node.
  void broadcast(std::string_view topic, const Value& message);

  [[nodiscard]] NodeId self() const { return self_; }
  [[nodiscard]] bool alone() const { return links_.empty(); }
  [[nodiscard]] std::size_t size() const { return links_.size() + 1; }
  [[nodiscard]] bool knows(NodeId node) const { return node == self_ || links_.contains(node); }

  /// The node with the oldest lease, which does what only one may do.
  [[nodiscard]] NodeId eldest() const;

  /// Says who this node is, and whose leases stand.
  void set_roster(NodeId self, std::span<const Node> nodes);
  void receive(std::string_view frame);

  /// Falls silent and deaf for good. The others ask again when this node's lease has ended.
  void stop() { stopped_ = true; }

 private:
  struct Link {
    std::string channel;
    FrameWriter writer;
    FrameReader reader;
    Time last_heard = 0;
  };

  struct Question {
    NodeId to = 0;
    OnReply done;
  };

  void write(NodeId to, std::string line);
  void flush(bool idle_links_too);
  void pulse();
  void dispatch(NodeId from, std::string_view line);
  void deliver(NodeId from, std::string_view topic, std::uint64_t number, const Value& message);
  void restart_link(NodeId node);
  void announce(const LinkChange& change);
  void settle(std::uint64_t number, const Value* answer);

  Loop& loop_;
  Wire wire_;
  Timer pulse_;
  NodeId self_ = 0;
  std::map<NodeId, Link> links_;
  std::map<std::string, Service, std::less<>> services_;
  std::vector<std::function<void(const LinkChange&)>> link_handlers_;
  std::map<std::uint64_t, Question> questions_;
  std::uint64_t last_question_ = 0;
  bool flush_is_due_ = false;
  bool stopped_ = false;
};

}  // namespace sixfold::server
