#include "server/lichess/line_stream.hpp"
#include "server/lichess/streams.hpp"
#include "server/lobby/seeks.hpp"

namespace sixfold::server::lichess {
namespace {

class SeekStream final : public LineStream {
 public:
  using LineStream::LineStream;

 private:
  void hear(const News& news) override {
    if (news.as<SeekEnded>() != nullptr) end();
  }
};

}  // namespace

Reply seek_stream(const Call& call, Streams& streams, Seeks& seeks, Seek seek) {
  const auto stream = std::make_shared<SeekStream>(call, streams);
  stream->write_blank();
  const auto started = co_await seeks.start(call.caller, stream->subscriber(), std::move(seek));
  if (!started) {
    if (started.error().code == ErrorCode::rate_limited) co_return std::unexpected(started.error());
    stream->write({{"error", started.error().message}});
    stream->end();
  }
  co_return stream->answer();
}

}  // namespace sixfold::server::lichess
