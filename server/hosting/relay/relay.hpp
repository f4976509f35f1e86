#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "engine-core/table/event_json.hpp"
#include "server/hosting/relay/frames.hpp"
#include "server/runtime/async.hpp"

namespace sixfold::server {

/// Carries messages between the nodes, in order for each pair. A lost frame is sent again. Messages
/// are lost only if a node falls thousands of frames behind, and never unnoticed: both ends then
/// hear that their link is fresh, forget what the other has told them, and say their own part
/// again. A node that is alone sends nothing.
///
/// A message is a described struct with a `topic`. A question also names its `Answer` type.
/// Neighbouring releases run side by side during an upgrade, so a topic and its fields keep their
/// meaning, and unknown ones are passed over.
class Relay {
 public:
  /// An idle link carries an empty frame this often, which shows if the last full one was lost.
  static constexpr Millis keepalive_interval = 500;

  struct LinkChange {
    NodeId node = 0;
    bool gone = false;    ///< Its lease has ended. Otherwise the link is new, or has lost messages.
    Time last_heard = 0;  ///< When its last frame came.
  };

  using Wire = std::function<void(const std::string& channel, std::string frame)>;

  /// `wire` takes frames to a channel, and may drop them.
  explicit Relay(Loop& loop, Wire wire = {})
      : loop_(loop), wire_(std::move(wire)), keepalive_(loop) {}

  /// Calls `handler(from, message)`.
  template <class Message>
  void on(auto handler) {
    handlers_[Message::topic] = [handler](NodeId from, Number /*number*/, const Value& message) {
      handler(from, from_json<Message>(message));
    };
  }

  /// Starts the coroutine `service(from, question)` as each question comes, and sends its result.
  template <class Question>
  void serve(auto service) {
    handlers_[Question::topic] = [this, service](NodeId from, Number number, const Value& asked) {
      spawn(loop_, reply(from, number, encode(service(from, from_json<Question>(asked)))));
    };
  }

  void on_link(std::function<void(const LinkChange&)> handler);

  /// Nothing is delivered within the call. A node may also address itself.
  template <class Message>
  void send(NodeId to, const Message& message) {
    write(to, Message::topic, 0, to_json(message));
  }

  /// To every other node.
  template <class Message>
  void broadcast(const Message& message) {
    for (const auto& [node, link] : links_) send(node, message);
  }

  /// Gives the service's answer or its error. It gives neither if the link broke before they came,
  /// and the other node may then have acted, or not.
  template <class Question, class Answer = Question::Answer>
  Awaitable<std::optional<Answer>> ask(NodeId to, Question question) {
    CO_TRY_ASSIGN(const Reply answer, co_await ask(to, Question::topic, to_json(question)));
    if (!answer) co_return std::nullopt;
    co_return read_input<Answer>(*answer, Sender::server);
  }

  [[nodiscard]] NodeId self() const { return self_; }
  [[nodiscard]] bool alone() const { return links_.empty(); }
  [[nodiscard]] std::size_t size() const { return links_.size() + 1; }
  [[nodiscard]] bool knows(NodeId node) const { return node == self_ || links_.contains(node); }

  [[nodiscard]] std::vector<NodeId> others() const {
    return {std::from_range, std::views::keys(links_)};
  }

  /// The node with the oldest lease, which does what only one may do.
  [[nodiscard]] NodeId leader() const;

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

  using Value = boost::json::value;
  using Reply = std::optional<Value>;

  /// Ties an answer to its question, and is otherwise 0.
  using Number = std::uint64_t;

  struct Pending {
    NodeId to = 0;
    Completion<Reply> done;
  };

  template <class T>
  static Awaitable<Value> encode(Awaitable<T> answer) {
    CO_TRY_ASSIGN(const T value, co_await std::move(answer));
    co_return to_json(value);
  }

  Awaitable<Reply> ask(NodeId to, std::string_view topic, Value question);
  Awaitable<> reply(NodeId to, Number number, Awaitable<Value> answer);
  void reply_error(NodeId to, Number number, const Error& error);
  void write(NodeId to, std::string_view topic, Number number, const Value& message);
  void flush(bool idle_links_too);
  void keep_alive();
  void dispatch(NodeId from, std::string_view line);
  void deliver(NodeId from, std::string_view topic, Number number, const Value& message);
  void restart_link(NodeId node);
  void announce(const LinkChange& change);
  void complete(Number number, Result<Reply> answer);

  Loop& loop_;
  Wire wire_;
  Timer keepalive_;
  NodeId self_ = 0;
  std::map<NodeId, Link> links_;
  std::map<std::string_view, std::function<void(NodeId, Number, const Value&)>> handlers_;
  std::vector<std::function<void(const LinkChange&)>> link_handlers_;
  std::map<Number, Pending> pending_;
  Number last_number_ = 0;
  bool flush_is_due_ = false;
  bool stopped_ = false;
};

}  // namespace sixfold::server
