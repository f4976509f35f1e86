#include "loadtest/spectators.hpp"

namespace sixfold::load {

Spectators::Spectators(const std::vector<Target>& targets, const std::vector<std::string>& cookies,
                       const std::string& table, std::size_t most_steps)
    : listeners_(most_steps), heard_at_(most_steps) {
  group_.add(network_, targets, cookies);
  for (std::size_t i = 0; i < group_.size(); ++i) {
    group_[i].watch(table, false, [this, next = 0UZ](const Client::Event& event) mutable {
      if (event.type != "stepped" || next == listeners_.size()) return;
      const std::size_t step = next++;
      if (++listeners_[step] < group_.size()) return;
      heard_at_[step] = Clock::now();
      steps_heard_ = next;
    });
  }
  thread_ = std::jthread([this] { network_.loop.run_until([this] { return stopped_; }); });
}

const Faults& Spectators::stop() {
  network_.loop.post([this] { stopped_ = true; });
  if (thread_.joinable()) thread_.join();
  return network_.faults;
}

}  // namespace sixfold::load
