#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "server/net/http.hpp"
#include "server/net/stream.hpp"

namespace sixfold::server::net {

class Dispatcher;

/// A WebSocket or a streamed response as its own thread sees it, with what waits to go out on it.
/// That is written once the thread has done the work in hand, so that an update and its
/// acknowledgement leave together.
class Outbox : public std::enable_shared_from_this<Outbox> {
 public:
  /// A crowd's texts are written between other work.
  enum class Priority { urgent, crowd };

  explicit Outbox(Stream stream);
  virtual ~Outbox() = default;

  /// Past the bound, it drops the connection. An empty text is passed over.
  void push(SharedText text, Priority priority = Priority::urgent);

  /// Takes no more, and closes once the rest has gone.
  virtual void close(CloseCode code) = 0;

  /// Reads on, after a pause that the reader has asked for.
  virtual void resume_reading() {}

 protected:
  /// Has the stream flushed soon, for what was staged on it directly.
  void wake();

  /// Takes no more, and calls `finish` once the rest has gone.
  void seal();
  [[nodiscard]] bool sealed() const { return sealed_; }

  /// Closes the connection at once.
  void drop();

  [[nodiscard]] Stream& stream() { return stream_; }

 private:
  friend class Dispatcher;

  /// Stages one text on the stream, in the protocol's framing.
  virtual void frame(std::string_view text) = 0;
  virtual void finish() = 0;

  void write();

  Stream stream_;
  Dispatcher& dispatcher_;
  std::vector<SharedText> queue_;
  std::size_t queued_bytes_ = 0;
  bool due_ = false;       ///< It is among the dispatcher's next writes.
  bool in_crowd_ = false;  ///< It waits for its turn in a crowd.
  bool blocked_ = false;   ///< It waits for the peer to read.
  bool sealed_ = false;
  bool finished_ = false;
};

/// Sets what is called for each connection of this context that is dropped for reading too slowly.
void on_slow_reader(asio::io_context& context, std::function<void()> handler);

}  // namespace sixfold::server::net
