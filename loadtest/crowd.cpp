#include "loadtest/crowd.hpp"

namespace sixfold::load {

Crowd::Crowd(const std::vector<Target>& targets, const std::vector<std::string>& cookies,
             const std::string& table, std::size_t most_steps)
    : listeners_(most_steps), heard_at_(most_steps) {
  party_.add(network_, targets, cookies);
  for (std::size_t i = 0; i < party_.size(); ++i) {
    party_[i].watch(table, false, [this, next = 0UZ](const Client::Event& event) mutable {
      if (event.type != "stepped" || next == listeners_.size()) return;
      const std::size_t step = next++;
      if (++listeners_[step] < party_.size()) return;
      heard_at_[step] = Clock::now();
      steps_heard_ = next;
    });
  }
  thread_ = std::jthread([this] { network_.loop.run_until([this] { return dispersed_; }); });
}

const Faults& Crowd::disperse() {
  network_.loop.post([this] { dispersed_ = true; });
  if (thread_.joinable()) thread_.join();
  return network_.faults;
}

}  // namespace sixfold::load
