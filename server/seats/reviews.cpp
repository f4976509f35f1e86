#include "server/seats/reviews.hpp"

#include <sys/resource.h>

#include "engine-core/game/analysis/review.hpp"
#include "server/seats/settings.hpp"

namespace sixfold::server {
namespace {

/// Unlike a search, a review can be given up, so it does not take over what the farm refuses.
struct Yielding final : eval::ChessEvaluator {
  Yielding(gpu::Farm& farm, const std::atomic<bool>& cancel)
      : farm(farm), share{.urgency = gpu::Urgency::analysis, .cancel = &cancel} {}

  void evaluate(std::span<const eval::ChessBoard> boards, std::span<std::int32_t> scores) override {
    const gpu::Work work = gpu::ChessWork{boards, scores};
    complete = complete && farm.run(share, {&work, 1}) == gpu::Outcome::done;
  }

  gpu::Farm& farm;
  gpu::Share share;
  bool complete = true;
};

}  // namespace

struct Reviews::Job {
  analysis::Review review;
  Completion<std::string> done;
};

Reviews::Reviews(Loop& loop, gpu::Farm& farm)
    : loop_(loop), farm_(farm), thread_([this] { work(); }) {}

Reviews::~Reviews() {
  closing_ = true;
  handed_out_.close();
}

Awaitable<std::string> Reviews::ask(chess::History game) {
  return suspend<std::string>([this, game = std::move(game)](auto done) mutable {
    wait(std::make_shared<Job>(analysis::Review(std::move(game)), std::move(done)));
    if (waiting_.size() > max_waiting) {
      waiting_.extract(std::prev(waiting_.end())).mapped()->done(unavailable());
    }
    start_next();
  });
}

void Reviews::wait(std::shared_ptr<Job> job) {
  const std::size_t left = job->review.positions_left();
  waiting_.emplace(left, std::move(job));
}

void Reviews::start_next() {
  if (busy_ || waiting_.empty()) return;
  busy_ = true;
  handed_out_.push(std::move(waiting_.extract(waiting_.begin()).mapped()));
}

void Reviews::on_advanced(std::shared_ptr<Job> job, bool evaluated) {
  busy_ = false;
  if (!evaluated) {
    job->done(unavailable());
  } else if (job->review.positions_left() == 0) {
    job->done(job->review.json());
  } else {
    wait(std::move(job));
  }
  start_next();
}

void Reviews::work() {
  setpriority(PRIO_PROCESS, 0, search_niceness);  // On Linux, of this thread alone.
  while (auto job = handed_out_.take()) {
    Yielding evaluator(farm_, closing_);
    (*job)->review.advance(evaluator);
    loop_.post([this, job = *std::move(job), evaluated = evaluator.complete]() mutable {
      on_advanced(std::move(job), evaluated);
    });
  }
}

}  // namespace sixfold::server
