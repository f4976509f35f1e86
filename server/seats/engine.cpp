#include "server/seats/engine.hpp"

#include "engine-core/game/chess_game.hpp"

namespace sixfold::server {
namespace {

/// An outside engine that has not moved this long after it was told to stop has hung.
constexpr std::chrono::seconds patience{2};

class BuiltIn final : public Engine {
 public:
  explicit BuiltIn(const chess::EngineOptions& options)
      : player_({.chess = options}), advisor_({.chess = {.tablebases = options.tablebases}}) {}

  Result<SearchResult> search(const SearchJob& job, const SearchLimits& limits,
                              const ai::Evaluators& evaluators) override {
    try {
      return (is_advice(job.purpose) ? advisor_ : player_).search(*job.game, limits, evaluators);
    } catch (const std::bad_alloc&) {
      return refuse(ErrorCode::engine_failed, "there is not enough memory for the search");
    }
  }

 private:
  ai::Player player_;
  ai::Player advisor_;
};

class Outside final : public Engine {
 public:
  explicit Outside(std::unique_ptr<uci::Client> client) : client_(std::move(client)) {}

  Result<SearchResult> search(const SearchJob& job, const SearchLimits& limits,
                              const ai::Evaluators& /*evaluators*/) override {
    return client_->search(game::chess_history(*job.game), limits, patience);
  }

 private:
  std::unique_ptr<uci::Client> client_;
};

}  // namespace

Result<std::unique_ptr<Engine>> start_built_in(const chess::EngineOptions& options) {
  return std::make_unique<BuiltIn>(options);
}

Result<std::unique_ptr<Engine>> start_outside(const OutsideEngine& engine,
                                              const std::stop_token& closing) {
  auto client = uci::Client::start(engine.launch, closing);
  if (!client) return std::unexpected(client.error());
  if (engine.chess960 && !(*client)->offers("UCI_Chess960")) {
    return refuse(ErrorCode::engine_failed, (*client)->name() + " does not play Chess960");
  }
  return std::make_unique<Outside>(std::move(*client));
}

}  // namespace sixfold::server
