#include "server/store/heartbeat.hpp"

namespace sixfold::server {
namespace {

constexpr Millis interval = 100;
constexpr Millis patience = 2000;

/// Each note is a write to disk. A crash gives the side to move up to this much time back.
constexpr Millis note_interval = 5000;

}  // namespace

void Heartbeat::start(OnChange on_change) {
  last_up_ = noted_at_ = now();
  on_change_ = std::move(on_change);
  beat();
}

void Heartbeat::beat() {
  timer_.start(patience, [this] { report(false); });
  const Time asked = now();
  // Not during an outage: tables have yet to resume, and a crash now must not charge them for it.
  const bool note = available_ && asked - noted_at_ >= note_interval;
  if (note || !available_) noted_at_ = asked;
  reader_.ask<void>(
      [note, last_up = std::to_string(last_up_)](Database& database) {
        note ? database.run("update uptime set last_up = $1", {last_up}) : database.run("select");
      },
      [this, asked](auto answered) {
        timer_.start(interval, [this] { beat(); });
        report(answered.has_value());
        if (answered) last_up_ = asked;
      });
}

void Heartbeat::report(bool available) {
  if (std::exchange(available_, available) != available) on_change_(available, last_up_);
}

}  // namespace sixfold::server
