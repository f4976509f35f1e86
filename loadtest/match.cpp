#include "loadtest/match.hpp"

#include <utility>

namespace sixfold::load {

Match::Match(Results results, std::vector<Client*> members, bool chat, const Script& first,
             ScriptPool& scripts)
    : results_(results), members_(std::move(members)), chat_(chat), scripts_(scripts) {
  create(first);
}

void Match::move_at(Moment due) {
  if (stage_ == Stage::stopped)
    return note(results_.faults, "move-not-made", "its table had stopped");
  due_.push_back(due);
  proceed();
}

void Match::set_flat_out(bool flat_out) {
  flat_out_ = flat_out;
  proceed();
}

void Match::chat() {
  if (stage_ != Stage::ready && stage_ != Stage::stepping) return;
  someone().say("That was a fine move.", [this](auto said) {
    if (said) ++results_.tally.chat_lines;
  });
}

void Match::reconnect() {
  someone().reconnect();
  ++results_.tally.reconnections;
}

bool Match::at_rest() const { return stage_ == Stage::ready || stage_ == Stage::stopped; }

void Match::create(const Script& script) {
  script_ = &script;
  stage_ = Stage::creating;
  for (Client* member : members_) member->unwatch();
  // The clock runs, as in most games, but no flag can fall.
  const std::string fields = R"(,"rules":")" + script.rules +
                             R"(","clock":{"initial_ms":1800000,"increment_ms":60000},)"
                             R"("seats":[{"side":1,"occupant":"me"}])";
  members_.front()->send("table.create", fields, [this](auto table) {
    if (table) return seat_everyone(*table);
    stage_ = Stage::stopped;
  });
}

void Match::seat_everyone(std::string_view table) {
  receipt_ = &results_.receipts.emplace_back(std::string(table), script_);
  stage_ = Stage::seating;
  steps_seen_.assign(members_.size(), 0);
  steps_sent_ = 0;
  seats_pending_ = script_->seats;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    members_[i]->watch(receipt_->table, chat_, [this, i](auto& event) { on_event(i, event); });
    if (i == 0 || std::cmp_greater_equal(i, script_->seats)) continue;
    members_[i]->command("table.sit", R"(,"side":)" + std::to_string(i + 1), [this](auto seated) {
      if (!seated) stage_ = Stage::stopped;
    });
  }
}

void Match::on_event(std::size_t member, const Client::Event& event) {
  if (stage_ == Stage::stopped) return;
  if (event.type == "stepped") return on_step(member, event.action);
  if (event.type == "closed") return stop("table-closed");
  if (event.type == "started" && std::cmp_less(member, script_->seats)) {
    --seats_pending_;
    proceed();
  }
}

void Match::on_step(std::size_t member, std::string_view action) {
  const std::size_t index = steps_seen_[member]++;
  if (index >= steps_sent_ || action != script_->steps[index].action) return stop("wrong-move");
  if (std::cmp_greater_equal(member, script_->seats) || --seats_pending_ > 0) return;
  if (!script_->steps[index].ruling) {
    results_.tally.latencies.add(Clock::now() - due_.front());
    due_.pop_front();
    ++results_.tally.moves;
    if (script_->rules != "chess") ++results_.tally.cube_moves;
  }
  proceed();
}

void Match::proceed() {
  if (stage_ == Stage::creating || stage_ == Stage::stopped) return;
  if (seats_pending_ > 0 || receipt_->acknowledged < steps_sent_) return;
  stage_ = Stage::ready;
  if (steps_sent_ == script_->steps.size()) {
    ++results_.tally.games;
    return create(scripts_.next());
  }
  const game::Step& step = script_->steps[steps_sent_];
  if (!step.ruling && due_.empty()) {
    if (!flat_out_) return;
    due_.push_back(Clock::now());
  }

  stage_ = Stage::stepping;
  ++steps_sent_;
  seats_pending_ = script_->seats;
  Client& mover = *members_.at(step.side - 1);
  const auto on_answer = [this](auto acknowledged) {
    if (acknowledged) ++receipt_->acknowledged;
    if (!acknowledged) stage_ = Stage::stopped;
    proceed();
  };
  if (step.ruling) return mover.command("table.resign", "", on_answer);
  mover.command("table.act",
                R"(,"seq":)" + std::to_string(mover.seq()) + R"(,"action":")" + step.action + '"',
                on_answer);
}

void Match::stop(std::string_view code) {
  note(results_.faults, code, "at table " + table());
  stage_ = Stage::stopped;
}

}  // namespace sixfold::load
