#include "server/hosting/tally.hpp"

#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

/// Empty for an event that is no milestone in a table's life.
std::string_view milestone_of(const EventBody& body) {
  if (std::holds_alternative<event::Created>(body)) return "created";
  if (std::holds_alternative<event::Started>(body)) return "started";
  if (std::holds_alternative<event::Finished>(body)) return "finished";
  return std::holds_alternative<event::Closed>(body) ? "closed" : "";
}

}  // namespace

void tally(Metrics& metrics, const Table& table, std::span<const Event> events,
           const TableRequest* cause) {
  if (cause != nullptr && std::holds_alternative<command::Act>(cause->command->body)) {
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - cause->arrived;
    metrics.count(Metrics::Counter::moves);
    metrics.observe(Metrics::Timing::move, took.count());
  }
  for (const Event& event : events) {
    const std::string_view milestone = milestone_of(event.body);
    if (milestone.empty()) continue;
    metrics.count(Metrics::Counter::tables, {milestone});
    log::info("a table has changed",
              {{"table", table.id()}, {"change", milestone}, {"rules", table.settings().rules}});
    const auto* closed = std::get_if<event::Closed>(&event.body);
    if (closed != nullptr && closed->reason == CloseReason::expired) {
      metrics.count(Metrics::Counter::expired, {"tables"});
    }
  }
}

}  // namespace sixfold::server
