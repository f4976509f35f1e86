// The streams that keep a request for a game standing: a seek, and a challenge.
#include <boost/json/serialize.hpp>

#include "server/lichess/shapes.hpp"
#include "server/lichess/streams.hpp"
#include "server/lichess/table_stream.hpp"

namespace sixfold::server::bots {
namespace {

/// To the matchmaker it is a socket, to which the only message is that the seek has ended.
class SeekStream final : public LineStream, private net::Socket {
 public:
  SeekStream(const Call& call, Seek seek) : LineStream(call), seek_(std::move(seek)) {}

 private:
  void start() override {
    write("");
    const auto report = [this](const Result<void>& started) {
      if (started) return;
      write(json::serialize(json::object{{"error", started.error().message}}));
      end();
    };
    services().seekers.start(*this, seek_, while_open(report));
  }

  void stop() override { services().seekers.leave(*this, account().id); }

  void send(net::SharedText /*text*/) override { end(); }
  [[nodiscard]] Millis round_trip() const override { return 0; }
  void close(net::CloseCode /*code*/) override { end(); }

  Seek seek_;
};

class ChallengeStream final : public TableStream {
 public:
  ChallengeStream(const Call& call, TableId id, std::string challenge)
      : TableStream(call, std::move(id)), challenge_(std::move(challenge)) {}

 private:
  void start() override {
    write(std::move(challenge_));
    TableStream::start();
  }

  void stop() override {
    TableStream::stop();
    if (answered_) return;
    services().doorway.execute(id(), {.author = account(), .body = command::Close{}},
                               [](const auto& /*closed*/) {});
  }

  void on_table(const Table& table) override {
    const std::string_view status = challenge_status(table, *invitation_for(table, account().id));
    answered_ = status != "created";
    if (!answered_) return;
    write(json::serialize(json::object{{"done", status}}));
    end();
  }

  void on_events(const Table& table, std::span<const Event> /*events*/) override {
    on_table(table);
  }

  std::string challenge_;
  bool answered_ = false;
};

}  // namespace

net::Answer seek_stream(const Call& call, command::Create wanted, RatingRange rivals,
                        std::optional<Party> party) {
  // Whoever seeks here wants a person, so the AI never fills a seat.
  constexpr Millis never = 365 * one_day;
  Seek seek{.account = call.account(),
            .table = std::move(wanted),
            .fill_after = never,
            .rivals = rivals,
            .party = std::move(party)};
  return std::make_shared<SeekStream>(call, std::move(seek))->answer();
}

net::Answer challenge_stream(const Call& call, TableId id, std::string challenge_json) {
  return std::make_shared<ChallengeStream>(call, std::move(id), std::move(challenge_json))
      ->answer();
}

}  // namespace sixfold::server::bots
