#include "server/seats/reviews.hpp"

#include <sys/resource.h>

#include "server/seats/settings.hpp"
#include "sixfold/analysis/review.hpp"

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

Reviews::Reviews(Loop& loop, gpu::Farm& farm)
    : loop_(loop), farm_(farm), thread_([this] { work(); }) {}

Reviews::~Reviews() {
  closing_ = true;
  jobs_.close();
}

void Reviews::ask(chess::History game, OnAnswer<std::string> done) {
  if (jobs_.size() < max_waiting) return jobs_.push({std::move(game), std::move(done)});
  loop_.post([done = std::move(done)]() mutable { done(std::unexpected(Unavailable{})); });
}

void Reviews::work() {
  setpriority(PRIO_PROCESS, 0, search_niceness);  // On Linux, of this thread alone.
  while (auto job = jobs_.take()) {
    Yielding evaluator(farm_, closing_);
    std::expected<std::string, Unavailable> json = analysis::review(job->game, evaluator);
    if (!evaluator.complete) json = std::unexpected(Unavailable{});
    loop_.post(
        [done = std::move(job->done), json = std::move(json)]() mutable { done(std::move(json)); });
  }
}

}  // namespace sixfold::server
