#include "server/hosting/relay/notifier.hpp"

#include "server/hosting/store/lease.hpp"
#include "server/runtime/backoff.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

/// How long the listener waits before it looks whether to stop.
constexpr Millis listening_time = 100;

constexpr Backoff reconnection_pauses(100, 800);

/// Each batch wakes every node's listener, so frames gather for this long after one has left.
constexpr std::chrono::milliseconds gathering_time(2);

constexpr std::string_view send_sql =
    "select count(pg_notify(channel, frame)) from unnest($1::text[], $2::text[]) as n(channel, "
    "frame)";

}  // namespace

Notifier::Notifier(Loop& loop, Metrics& metrics, const std::string& address, std::string channel,
                   OnFrame on_frame)
    : loop_(loop),
      metrics_(metrics),
      channel_(std::move(channel)),
      on_frame_(std::move(on_frame)),
      outgoing_(address),
      incoming_(address) {
  subscribe();
  sender_ = std::jthread([this] { send_until_closed(); });
  listener_ = std::jthread([this] { listen_until_closed(); });
}

Notifier::~Notifier() { queue_.close(); }

void Notifier::send(const std::string& channel, std::string frame) {
  if (queue_.size() >= max_waiting) return metrics_.count("overflows_total", {"relay"});
  queue_.push({channel, std::move(frame)});
}

void Notifier::send_until_closed() {
  bool failing = false;
  for (std::deque<Notification> batch; !(batch = queue_.take_all()).empty();) {
    const auto began = std::chrono::steady_clock::now();
    std::vector<std::string> channels, frames;
    for (const auto& [channel, frame] : batch) {
      channels.push_back(channel);
      frames.push_back(frame);
    }
    try {
      outgoing_.execute(send_sql, channels, frames);
      metrics_.count("relayed_messages_total", {"sent"}, batch.size());
      failing = false;
    } catch (const std::exception& error) {
      if (!std::exchange(failing, true)) {
        log::warning("cannot reach the other nodes", {{"cause", error.what()}});
      }
    }
    std::this_thread::sleep_until(began + gathering_time);
  }
}

void Notifier::subscribe() {
  incoming_.execute("select set_config('application_name', $1, false)", listener_name(channel_));
  incoming_.listen(channel_);
}

void Notifier::listen_until_closed() {
  Backoff pauses = reconnection_pauses;
  for (bool subscribed = true; !queue_.closed();) {
    try {
      if (!subscribed) subscribe();
      subscribed = true;
      pauses.reset();
      deliver(incoming_.notifications(listening_time));
    } catch (const std::exception& error) {
      if (std::exchange(subscribed, false)) {
        log::warning("cannot hear the other nodes", {{"cause", error.what()}});
      } else {
        std::this_thread::sleep_for(std::chrono::milliseconds(pauses.next()));
      }
    }
  }
}

void Notifier::deliver(std::vector<std::string> frames) {
  if (frames.empty()) return;
  if (undelivered_ >= max_waiting) return metrics_.count("overflows_total", {"relay"});
  undelivered_ += frames.size();
  metrics_.count("relayed_messages_total", {"received"}, frames.size());
  loop_.post([this, frames = std::move(frames)] {
    undelivered_ -= frames.size();
    for (const std::string& frame : frames) on_frame_(frame);
  });
}

}  // namespace sixfold::server
