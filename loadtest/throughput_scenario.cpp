#include "loadtest/echo_server.hpp"
#include "loadtest/hall.hpp"
#include "loadtest/pace.hpp"
#include "loadtest/scenarios.hpp"

namespace sixfold::load {
namespace {

struct EchoCounts {
  std::size_t open = 0;
  std::size_t ended = 0;
  std::int64_t round_trips = 0;
  bool stopping = false;
};

/// Sends the text of a move again each time that it comes back.
class EchoClient final : public net::SocketHandler {
 public:
  explicit EchoClient(std::shared_ptr<EchoCounts> counts) : counts_(std::move(counts)) {}

  void send() { socket_->send(text_); }

  void on_open(net::Socket& socket) override {
    socket_ = &socket;
    ++counts_->open;
  }

  void on_message(std::string_view text) override {
    if (counts_->stopping || text != *text_) return socket_->close(net::CloseCode::normal);
    ++counts_->round_trips;
    send();
  }

  void on_close() override { ++counts_->ended; }

 private:
  std::shared_ptr<EchoCounts> counts_;
  net::Socket* socket_ = nullptr;
  net::SharedText text_ = net::share(
      R"({"type":"table.act","id":"100","table":"k7m2xq9fhw3t","seq":40,"action":"e2e4"})");
};

double echo_round_trips_per_second(Rig& rig, const Pace& pace, std::size_t connections) {
  rig.tell("measuring the echo server");
  const EchoServer echo(rig.folder.path());
  const auto counts = std::make_shared<EchoCounts>();
  std::vector<std::shared_ptr<EchoClient>> clients(connections);
  for (auto& client : clients) {
    client = std::make_shared<EchoClient>(counts);
    rig.network.dialer.open_socket(echo.target(), "", client,
                                   [counts](auto& /*cause*/) { ++counts->ended; });
  }
  const auto require_all = [&] {
    if (counts->ended > 0) throw std::runtime_error("the echo server lost a connection");
  };
  rig.wait_for("the echo server", [&] { return counts->open + counts->ended >= connections; });
  require_all();

  for (const auto& client : clients) client->send();
  rig.pass(pace.warm_up_seconds());
  counts->round_trips = 0;
  const Moment began = Clock::now();
  rig.pass(pace.seconds);
  const double rate = static_cast<double>(counts->round_trips) / seconds_since(began);
  require_all();
  counts->stopping = true;
  rig.wait_for("the echoes to end", [&] { return counts->ended == connections; });
  return rate;
}

}  // namespace

void run_throughput(Rig& rig) {
  if (rig.options.plain) throw server::SetupError("the echo baseline has TLS: leave out --no-tls");
  const Pace pace = Pace{.tables = 500, .rate = 500, .seconds = 20}.with(rig.options);
  double moves = 0;
  std::size_t connections = 0;
  {
    Hall hall(rig, pace.tables, Hall::Company::none);
    connections = hall.connections();
    rig.report.add("tables", pace.tables);
    rig.report.add("connections", connections);
    rig.tell("playing");
    hall.play_flat_out();
    rig.pass(pace.warm_up_seconds());
    moves = hall.measure("", [&] { rig.pass(pace.seconds); }).moves_per_second;
  }
  // A busy server must not slow its own yardstick, so it first gets time to finish its results.
  rig.pass(pace.warm_up_seconds());
  const double echoes = rig.report.add("echo_round_trips_per_second",
                                       echo_round_trips_per_second(rig, pace, connections));
  rig.report.add("moves_per_round_trip", moves / echoes);
  rig.report.targets.emplace_back("at least a quarter as many moves as echoes",
                                  moves >= echoes / 4);
}

}  // namespace sixfold::load
