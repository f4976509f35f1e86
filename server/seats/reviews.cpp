#include "server/seats/reviews.hpp"

#include "server/eventlog/stored_log.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server {
namespace {

constexpr int claim_seconds = 5;
constexpr Millis between_renewals = 1000;
constexpr Millis between_looks = 500;  ///< At a review that another node has claimed.

struct StoredReview {
  std::optional<std::string> body;
  ReviewProgress progress;
};

// A review of a later version serves too, so that nodes of two releases do not undo each other's.
constexpr const char* select_review = R"(
  select body, done, total from reviews
  where table_id = $1 and version >= $2 and (body is not null or claimed_until > now()))";

constexpr const char* claim_review = R"(
  insert into reviews (table_id, version, total, claimed_until)
  values ($1, $2, $3, now() + make_interval(secs => $4))
  on conflict (table_id) do update
  set version = $2, body = null, done = 0, total = $3, claimed_until = excluded.claimed_until
  where reviews.version < $2 or (reviews.body is null and reviews.claimed_until <= now()))";

constexpr const char* renew_reviews = R"(
  update reviews set done = own.done, claimed_until = now() + make_interval(secs => $3)
  from unnest($1::text[], $2::integer[]) as own (table_id, done)
  where reviews.table_id = own.table_id and body is null)";

constexpr const char* store_review =
    "update reviews set body = $3, done = total where table_id = $1 and version = $2";

constexpr const char* release_review = "delete from reviews where table_id = $1 and body is null";

Result<std::unique_ptr<analysis::Review>> prepare_review(db::Connection& db, const TableId& id,
                                                         int percent) {
  const auto table = sql::replay(db, id);
  if (!table) return no_such("table");
  if (table->live()) return refuse(ErrorCode::still_playing, "a game is reviewed once it is over");
  if (percent == 0) return refuse(ErrorCode::not_found, "this server reviews no games");
  auto budget = analysis::usual_budget(table->game().setup().rules.family);
  budget.position_nodes = budget.position_nodes * percent / 100;
  budget.game_nodes = budget.game_nodes * percent / 100;
  return std::make_unique<analysis::Review>(table->game(), budget);
}

}  // namespace

Reviews::Reviews(Loop& loop, Metrics& metrics, db::Pool& pool, DownloadLimit& downloads,
                 gpu::Farm& farm, gpu::Runner& runner, const AiSettings& settings, int rate_scale)
    : loop_(loop),
      metrics_(metrics),
      pool_(pool),
      downloads_(downloads),
      percent_(settings.review_percent),
      starts_by_address_({.burst = 20, .interval = 20'000}, rate_scale),
      renewal_(loop),
      queue_(loop, farm, runner, (settings.threads + 1) / 2) {
  metrics.watch("queue_length", [this] { return queue_.waiting(); }, {"reviews"});
}

Awaitable<ReviewAnswer> Reviews::ask(const Caller& caller, TableId id, Millis wait) {
  CO_TRY(downloads_.count(caller));
  co_return co_await suspend<ReviewAnswer>([&](Completion<ReviewAnswer> done) {
    const auto [inquiry, first] = inquiries_.try_emplace(id, Timer(loop_));
    inquiry->second.askers.emplace(now() + wait, std::move(done));
    if (first) return spawn(loop_, pursue(id, caller.address));
    inquiry->second.timer.start(0, [this, id] { answer_impatient(id); });
  });
}

Awaitable<> Reviews::pursue(TableId id, std::string address) {
  const auto json = co_await obtain(id, std::move(address));
  const auto inquiry = inquiries_.extract(id);
  for (auto& [until, done] : inquiry.mapped().askers) {
    done(json.transform([](const std::string& text) { return ReviewAnswer(text); }));
  }
  co_return Result<void>();
}

Awaitable<std::string> Reviews::obtain(TableId id, std::string address) {
  using enum db::Queue;
  constexpr int version = analysis::Review::version;
  Inquiry& inquiry = inquiries_.at(id);
  while (!inquiry.askers.empty()) {
    CO_TRY_ASSIGN(auto stored,
                  co_await pool_.find<StoredReview>(downloads, select_review, id, version));
    if (stored && stored->body) co_return *std::move(stored->body);
    if (stored) {
      inquiry.progress = stored->progress;
      answer_impatient(id);
      co_await sleep_for(between_looks);
      continue;
    }
    CO_TRY_ASSIGN(auto review,
                  co_await pool_.run(downloads, std::bind_back(prepare_review, id, percent_)));
    CO_TRY(starts_by_address_.spend(address, "new reviews from your address"));
    CO_TRY_ASSIGN(const std::size_t claimed,
                  co_await pool_.execute(accounts, claim_review, id, version,
                                         review->positions_left(), claim_seconds));
    if (claimed == 1) co_return co_await compute(id, std::move(review));
  }
  co_return refuse(ErrorCode::unavailable, "nobody waits for the review");
}

Awaitable<std::string> Reviews::compute(TableId id, std::unique_ptr<analysis::Review> review) {
  Inquiry& inquiry = inquiries_.at(id);
  inquiry.progress = ReviewProgress{.total = review->positions_left()};
  inquiry.claimed = true;
  if (!renewal_.pending()) renewal_.start(between_renewals, [this] { renew_claims(); });
  answer_impatient(id);

  const auto note = [&inquiry](std::size_t left) {
    inquiry.progress->done = inquiry.progress->total - left;
  };
  auto json = co_await queue_.run(std::move(review), note);
  metrics_.count("reviews_total", {json ? "done" : "refused"});
  // If either fails, the claim runs out, and the next request starts again.
  if (json) {
    constexpr int version = analysis::Review::version;
    std::ignore = co_await pool_.execute(db::Queue::downloads, store_review, id, version, *json);
  } else {
    std::ignore = co_await pool_.execute(db::Queue::accounts, release_review, id);
  }
  co_return json;
}

void Reviews::answer_impatient(const TableId& id) {
  Inquiry& inquiry = inquiries_.at(id);
  while (inquiry.progress && !inquiry.askers.empty()) {
    const Millis left = inquiry.askers.begin()->first - now();
    if (left > 0) return inquiry.timer.start(left, [this, id] { answer_impatient(id); });
    inquiry.askers.extract(inquiry.askers.begin()).mapped()(ReviewAnswer(*inquiry.progress));
  }
}

void Reviews::renew_claims() {
  std::vector<TableId> ids;
  std::vector<std::size_t> done;
  for (const auto& [id, inquiry] : inquiries_) {
    if (!inquiry.claimed) continue;
    ids.push_back(id);
    done.push_back(inquiry.progress->done);
  }
  if (ids.empty()) return;
  spawn(loop_, pool_.run(db::Queue::accounts, [ids, done](db::Connection& db) {
    db.execute(renew_reviews, ids, done, claim_seconds);
  }));
  renewal_.start(between_renewals, [this] { renew_claims(); });
}

}  // namespace sixfold::server
