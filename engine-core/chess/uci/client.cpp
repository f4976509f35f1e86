#include "engine-core/chess/uci/client.hpp"

#include <algorithm>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/uci/report.hpp"

namespace sixfold::uci {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr std::chrono::seconds time_to_get_ready{10};
constexpr milliseconds between_cancel_checks{10};

/// A search that only depth or nodes limit is stopped after this long.
constexpr milliseconds longest_untimed_search = std::chrono::hours(1);

std::string position_command(const chess::History& history) {
  const chess::Position& start = history.positions().front();
  std::string command = "position fen " + to_fen(start);
  if (!history.moves().empty()) command += " moves";
  for (const chess::Move move : history.moves()) command += " " + to_uci(move, start.variant());
  return command;
}

std::string go_command(const SearchLimits& limits) {
  std::string command = "go";
  const auto add = [&command](std::string_view word, auto value) {
    command.append(" ").append(word).append(" ").append(std::to_string(value));
  };
  if (const auto& clock = limits.clock) {
    for (const char* word : {"wtime", "btime"})
      add(word, std::max<std::int64_t>(clock->left_ms, 1));
    for (const char* word : {"winc", "binc"}) add(word, clock->increment_ms);
    if (clock->moves_to_go > 0) add("movestogo", clock->moves_to_go);
  } else if (const auto time = limits.fixed_time_ms()) {
    // Beside a clock, some engines would spend all of it on every move. `stop` keeps that limit.
    add("movetime", std::max<std::int64_t>(*time, 1));
  }
  if (limits.depth) add("depth", *limits.depth);
  if (limits.nodes) add("nodes", *limits.nodes);
  return command;
}

milliseconds time_allowed(const SearchLimits& limits) {
  milliseconds time = longest_untimed_search;
  if (const auto fixed = limits.fixed_time_ms()) time = milliseconds(*fixed);
  if (limits.clock) time = std::min(time, milliseconds(limits.clock->left_ms));
  return time;
}

}  // namespace

Result<std::unique_ptr<Client>> Client::start(const Launch& launch,
                                              const std::stop_token& closing) {
  TRY_ASSIGN(auto process, Process::start(launch.program, launch.arguments));
  auto client = std::make_unique<Client>(std::move(process), launch.program);
  client->closing_ = closing;
  if (const auto greeted = client->greet(launch); !greeted) return std::unexpected(greeted.error());
  return client;
}

bool Client::offers(std::string_view option) const {
  return std::ranges::any_of(
      options_, [&](const std::string& offered) { return equal_ignoring_case(offered, option); });
}

Result<void> Client::new_game() {
  return send("ucinewgame").and_then([this] { return wait_until_ready(); });
}

Result<SearchResult> Client::search(const chess::History& history, const SearchLimits& limits,
                                    milliseconds patience) {
  const auto sent = prepare(history.current().variant(), limits.top).and_then([&] {
    return send(position_command(history) + "\n" + go_command(limits));
  });
  if (!sent) return std::unexpected(sent.error());

  Report report(history.current(), limits.top);
  const auto began = Clock::now();
  auto due = began + time_allowed(limits);
  for (bool stopped = false;;) {
    const auto now = Clock::now();
    if (!stopped && (now >= due || (limits.cancel != nullptr && *limits.cancel))) {
      if (const auto told = send("stop"); !told) return std::unexpected(told.error());
      stopped = true;
      due = now;
    }
    if (now >= due + patience) return failed(Process::Failure::silent);

    const auto line = process_->read_line(now + between_cancel_checks);
    if (!line && line.error() != Process::Failure::silent) return failed(line.error());
    const auto tokens = words(line.value_or(""));
    if (tokens.empty()) continue;
    if (tokens.front() == "info") report.note(tokens);
    if (tokens.front() != "bestmove") continue;

    auto result = report.finish(tokens.size() > 1 ? tokens[1] : "");
    if (!result) return refuse(ErrorCode::illegal_action, name_ + " " + result.error().message);
    result->time_ms = std::chrono::duration_cast<milliseconds>(Clock::now() - began).count();
    result->depth_asked = limits.depth.value_or(0);
    result->timed_out = !limits.depth || result->depth < *limits.depth;
    return result;
  }
}

Result<void> Client::greet(const Launch& launch) {
  if (auto sent = send("uci"); !sent) return sent;
  for (const auto deadline = Clock::now() + time_to_get_ready;;) {
    TRY_ASSIGN(const auto line, next_line(deadline));
    const std::string_view text = trim(line);
    if (text == "uciok") break;
    if (constexpr std::string_view lead = "id name "; text.starts_with(lead)) {
      name_ = trim(text.substr(lead.size()));
    } else if (constexpr std::string_view offer = "option name "; text.starts_with(offer)) {
      const std::string_view rest = text.substr(offer.size());
      options_.emplace_back(trim(rest.substr(0, rest.find(" type "))));
    }
  }
  for (const auto& [option, value] : launch.options) {
    if (!offers(option)) {
      return refuse(ErrorCode::engine_failed, name_ + " has no option " + quote(option));
    }
    if (value.contains('\n')) {
      return refuse(ErrorCode::engine_failed, "the value of " + quote(option) + " has a line end");
    }
    std::string command = "setoption name " + option;
    if (auto sent = send(command.append(" value ").append(value)); !sent) return sent;
  }
  return wait_until_ready();
}

Result<void> Client::wait_until_ready() {
  if (auto sent = send("isready"); !sent) return sent;
  for (const auto deadline = Clock::now() + time_to_get_ready;;) {
    TRY_ASSIGN(const auto line, next_line(deadline));
    if (trim(line) == "readyok") return {};
  }
}

Result<std::string_view> Client::next_line(Process::Deadline deadline) {
  while (!closing_.stop_requested() && Clock::now() < deadline) {
    const auto line = process_->read_line(Clock::now() + between_cancel_checks);
    if (line) return *line;
    if (line.error() != Process::Failure::silent) return failed(line.error());
  }
  return failed(Process::Failure::silent);
}

Result<void> Client::send(const std::string& text) {
  if (!process_->send(text)) return failed(Process::Failure::ended);
  return {};
}

Result<void> Client::prepare(chess::Variant variant, int lines) {
  if (variant != variant_) {
    if (!offers("UCI_Chess960")) {
      return refuse(ErrorCode::unknown_rules, name_ + " does not play Chess960");
    }
    variant_ = variant;
    const std::string value = variant == chess::Variant::chess960 ? "true" : "false";
    if (auto sent = send("setoption name UCI_Chess960 value " + value); !sent) return sent;
  }
  if (lines == lines_ || !offers("MultiPV")) return {};
  lines_ = lines;
  return send("setoption name MultiPV value " + std::to_string(lines));
}

std::unexpected<Error> Client::failed(Process::Failure failure) {
  failure_ = failure;
  const char* cause = failure == Process::Failure::silent  ? " did not answer in time"
                      : failure == Process::Failure::ended ? " has ended"
                                                           : " wrote a line without end";
  return refuse(ErrorCode::engine_failed, name_ + cause);
}

}  // namespace sixfold::uci
