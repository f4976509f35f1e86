#include "loadtest/echo_server.hpp"
#include "loadtest/pace.hpp"
#include "loadtest/scenarios.hpp"
#include "loadtest/table_set.hpp"

namespace sixfold::load {
namespace {

struct EchoCounts {
  std::size_t open = 0;
  std::size_t ended = 0;
  std::int64_t round_trips = 0;
  bool stopping = false;
};

/// Sends the text of a move again each time that it comes back.
class EchoClient final : public net::Reader {
 public:
  explicit EchoClient(std::shared_ptr<EchoCounts> counts) : counts_(std::move(counts)) {}

  void send() { socket_->push(text_); }

  void on_open(net::Outbox& socket) override {
    socket_ = &socket;
    ++counts_->open;
  }

  bool on_message(std::string_view text) override {
    if (counts_->stopping || text != *text_) {
      socket_->close(net::CloseCode::normal);
    } else {
      ++counts_->round_trips;
      send();
    }
    return true;
  }

  void on_close() override { ++counts_->ended; }

 private:
  std::shared_ptr<EchoCounts> counts_;
  net::Outbox* socket_ = nullptr;
  net::SharedText text_ = net::share(
      R"({"type":"table.act","id":"100","table":"k7m2xq9fhw3t","seq":40,"action":"e2e4"})");
};

double echo_round_trips_per_second(Harness& harness, const Pace& pace, std::size_t connections) {
  harness.tell("measuring the echo server");
  const EchoServer echo(harness.folder.path());
  const auto counts = std::make_shared<EchoCounts>();
  std::vector<std::shared_ptr<EchoClient>> clients(connections);
  for (auto& client : clients) {
    client = std::make_shared<EchoClient>(counts);
    harness.network.dialer.open_socket(echo.target(), "", nullptr, client,
                                       [counts](auto& /*cause*/) { ++counts->ended; });
  }
  const auto require_all = [&] {
    if (counts->ended > 0) throw std::runtime_error("the echo server lost a connection");
  };
  harness.wait_for("the echo server", [&] { return counts->open + counts->ended >= connections; });
  require_all();

  for (const auto& client : clients) client->send();
  harness.pass(pace.warm_up_seconds());
  counts->round_trips = 0;
  const Moment began = Clock::now();
  harness.pass(pace.seconds);
  const double rate = static_cast<double>(counts->round_trips) / seconds_since(began);
  require_all();
  counts->stopping = true;
  harness.wait_for("the echoes to end", [&] { return counts->ended == connections; });
  return rate;
}

}  // namespace

void run_throughput(Harness& harness) {
  if (harness.options.plain)
    throw server::SetupError("the echo baseline has TLS: leave out --no-tls");
  const Pace pace = Pace{.tables = 500, .rate = 500, .seconds = 20}.with(harness.options);
  double moves = 0;
  std::size_t connections = 0;
  {
    TableSet table_set(harness, pace.tables, TableSet::SideTraffic::none);
    connections = table_set.connections();
    harness.report.add("tables", pace.tables);
    harness.report.add("connections", connections);
    harness.tell("playing");
    table_set.play_flat_out();
    harness.pass(pace.warm_up_seconds());
    const auto result = table_set.measure("", [&] { harness.pass(pace.seconds); });
    moves = result.moves_per_second;
    if (result.cores.contains("server_loop")) {
      const double share = harness.report.add(
          "loop_share", result.cores.at("server_loop") / result.cores.at("server"));
      harness.report.targets.emplace_back("under a third of the server's time on the loop",
                                          share < 1.0 / 3);
    }
  }
  // A busy server must not slow its own yardstick, so it first gets time to finish its results.
  harness.pass(pace.warm_up_seconds());
  const double echoes = harness.report.add("echo_round_trips_per_second",
                                           echo_round_trips_per_second(harness, pace, connections));
  harness.report.add("moves_per_round_trip", moves / echoes);
  harness.report.targets.emplace_back("at least half as many moves as echoes", moves >= echoes / 2);
}

}  // namespace sixfold::load
