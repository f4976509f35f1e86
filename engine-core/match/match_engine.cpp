#include "engine-core/match/match_engine.hpp"

#include <array>
#include <utility>

#include "engine-core/base/try.hpp"
#include "engine-core/game/chess_game.hpp"

namespace sixfold::match {
namespace {

constexpr std::chrono::seconds time_to_stop{1};

class OwnEngine final : public MatchEngine {
 public:
  OwnEngine(const PlayerSpec& spec, const game::Rules& rules)
      : name_(spec.name), level_(spec.own.level), player_(spec.own.settings) {
    // The first search makes the engine's tables, which no clock should pay for.
    if (const auto game = game::start({rules}))
      std::ignore = player_.search(**game, {.depth = 1, .nodes = 1});
  }

  [[nodiscard]] std::string name() const override { return name_; }

  Result<void> new_game() override {
    player_.new_game();
    return {};
  }

  std::expected<SearchResult, Fault> search(const game::Game& game, SearchLimits limits) override {
    limits.level = level_;
    return player_.search(game, limits).transform_error([this](const Error& error) {
      return Fault{FaultKind::crash, name_ + " failed: " + error.message};
    });
  }

 private:
  std::string name_;
  int level_;
  ai::Player player_;
};

class UciEngine final : public MatchEngine {
 public:
  UciEngine(const PlayerSpec& spec, std::unique_ptr<uci::Client> client,
            std::chrono::milliseconds grace)
      : name_(spec.name.empty() ? client->name() : spec.name),
        launch_(*spec.outside),
        grace_(grace),
        client_(std::move(client)) {}

  [[nodiscard]] std::string name() const override { return name_; }

  Result<void> new_game() override {
    if (client_ && client_->new_game()) return {};
    client_.reset();
    return uci::Client::start(launch_).and_then([this](std::unique_ptr<uci::Client>&& fresh) {
      client_ = std::move(fresh);
      return client_->new_game();
    });
  }

  std::expected<SearchResult, Fault> search(const game::Game& game, SearchLimits limits) override {
    auto result = client_->search(game::chess_history(game), limits, grace_);
    if (result) return std::move(*result);
    FaultKind kind = FaultKind::illegal_move;
    if (const auto failure = client_->failure()) {
      kind = failure == uci::Process::Failure::ended ? FaultKind::crash : FaultKind::hang;
    }
    client_.reset();
    return std::unexpected(Fault{kind, result.error().message});
  }

 private:
  std::string name_;
  uci::Launch launch_;
  std::chrono::milliseconds grace_;
  std::unique_ptr<uci::Client> client_;  ///< Null after a fault.
};

}  // namespace

std::string_view name(FaultKind kind) {
  constexpr std::array<std::string_view, fault_kind_count> names{"illegal-move", "crash", "hang",
                                                                 "time-loss"};
  return names[std::to_underlying(kind)];
}

Result<std::unique_ptr<MatchEngine>> MatchEngine::start(const PlayerSpec& spec,
                                                        const game::Rules& rules,
                                                        std::chrono::milliseconds time_margin) {
  if (!spec.outside) return std::make_unique<OwnEngine>(spec, rules);
  TRY_ASSIGN(auto client, uci::Client::start(*spec.outside));
  if (rules.key == "chess960" && !client->offers("UCI_Chess960")) {
    return refuse(ErrorCode::engine_failed, client->name() + " does not play Chess960");
  }
  return std::make_unique<UciEngine>(spec, std::move(client), time_margin + time_to_stop);
}

}  // namespace sixfold::match
