#include "server/lichess/table_stream.hpp"

#include "server/lichess/desk.hpp"

namespace sixfold::server::bots {

TableStream::TableStream(const Call& call, TableId id)
    : LineStream(call), id_(std::move(id)), retry_(call.backend.desk.loop) {}

void TableStream::stop() {
  following_ = {};
  retry_.cancel();
}

void TableStream::follow() {
  const auto begin = [this](const Result<const Table*>& table) {
    if (!table) return follow_again();
    attempts_ = 0;
    on_table(**table);
    if (!is_open()) return;
    following_ = services().audience.follow(**table, account().id,
                                            std::bind_front(&TableStream::on_events, this),
                                            [this] { follow_again(); });
  };
  services().directory.read(id_, while_open(begin));
}

void TableStream::follow_again() {
  if (++attempts_ > max_attempts) return end();
  retry_.start(retry_pause, [this] {
    following_ = {};
    follow();
  });
}

}  // namespace sixfold::server::bots
