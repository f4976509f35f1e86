#include "sixfold/chess/engine/engine.hpp"

#include "sixfold/chess/engine/evaluation.hpp"
#include "sixfold/chess/engine/search.hpp"

namespace sixfold::chess {

struct Engine::State {};

Engine::Engine(const EngineOptions& /*options*/) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;
void Engine::configure(const EngineOptions& /*options*/) {}
void Engine::new_game() {}
int Engine::hash_full() const { return 0; }

SearchResult Engine::search(const History& history, const SearchLimits& limits,
                            const Directions& /*directions*/) {
  return chess::search(history, limits);
}

Opinions opinions(const Position& position) { return {.classical = evaluate(position)}; }

}  // namespace sixfold::chess
