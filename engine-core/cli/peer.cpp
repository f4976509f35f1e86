#include "engine-core/cli/peer.hpp"

#include <charconv>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"

namespace sixfold::cli {
namespace {

constexpr std::chrono::seconds greeting_timeout{10};
constexpr std::chrono::seconds perft_timeout{300};

}  // namespace

Result<std::unique_ptr<Peer>> Peer::start(const std::string& program) {
  TRY_ASSIGN(auto process, uci::Process::start(program));
  auto peer = std::make_unique<Peer>(program, std::move(process));
  TRY_ASSIGN(const auto name, peer->ask("uci", "id name ", greeting_timeout));
  peer->name_ = name;
  return peer;
}

Result<void> Peer::set_position(const std::string& fen) {
  return ask("position fen " + fen + "\nisready", "readyok", greeting_timeout)
      .transform([](const std::string& /*rest*/) {});
}

Result<std::uint64_t> Peer::perft(int depth) {
  return ask("go perft " + std::to_string(depth), "Nodes searched:", perft_timeout)
      .transform([](const std::string& digits) {
        std::uint64_t nodes = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), nodes);
        return nodes;
      });
}

Result<std::string> Peer::ask(const std::string& command, std::string_view answer,
                              std::chrono::seconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  if (process_->send(command)) {
    while (const auto line = process_->read_line(deadline)) {
      if (line->starts_with(answer)) return std::string(trim(line->substr(answer.size())));
    }
  }
  return refuse(ErrorCode::engine_failed, name_ + " did not answer " + quote(command));
}

}  // namespace sixfold::cli
