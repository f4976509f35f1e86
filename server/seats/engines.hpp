#pragma once

#include <map>

#include "server/seats/pool.hpp"

namespace sixfold::server {

/// Every engine of the server. It sees to it that each question is answered, and in time: the
/// built-in engine steps in for an outside one that is missing or fails, and a reserve thread
/// answers with a very short search where waiting any longer would put a clock in danger.
class Engines {
 public:
  /// The reserve takes a question that has waited for this part of its clock,
  static constexpr int waits_per_clock = 8;
  /// and one that a thread has taken but has not answered within this part.
  static constexpr int overruns_per_clock = 2;

  struct Answer {
    Finding found;
    std::string engine;  ///< The outside one that found it. Empty for the built-in one.
  };

  /// Called on the loop, and never within `ask`. Empty only if memory has run out.
  using OnAnswered = std::move_only_function<void(const Question&, std::optional<Answer>)>;

  Engines(Loop& loop, Metrics& metrics, const AiSettings& settings, gpu::Farm& farm);
  ~Engines();

  Ticket ask(Question question, OnAnswered done);

  /// There will be no answer. Does nothing if there has been one.
  void withdraw(Ticket ticket);

 private:
  struct Pending {
    std::shared_ptr<const Question> question;
    OnAnswered done;
    Timer rescue;
    Pool* pool = nullptr;
  };

  void submit(Ticket ticket, Pool& pool);
  void watch_clock(Ticket ticket);
  void on_done(Ticket ticket, std::optional<Finding> found);

  Loop& loop_;
  Metrics& metrics_;
  Ticket last_ticket_ = 0;
  std::map<Ticket, Pending> pending_;
  Pool built_in_;
  Pool reserve_;
  std::map<std::string, Pool> outside_;
};

}  // namespace sixfold::server
