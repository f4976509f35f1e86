#include <algorithm>
#include <array>
#include <iostream>
#include <random>
#include <utility>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/chess/engine/footprint.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/cli/commands.hpp"
#include "engine-core/cli/uci_position.hpp"
#include "engine-core/cli/uci_search.hpp"
#include "engine-core/match/engine_options.hpp"

namespace sixfold::cli {
namespace {

/// The text from the first word to the last, with the spaces between them as they came.
std::string_view text_of(Words words) {
  if (words.empty()) return "";
  return {std::to_address(words.front().begin()), std::to_address(words.back().end())};
}

/// Only `go` waits for a search. What other commands change reaches the engine once it is free.
class UciSession {
 public:
  explicit UciSession(std::ostream& stream) : output_(stream) {}

  void run(std::istream& input) {
    for (std::string line; !quitting_ && std::getline(input, line);) obey(words(trim(line)));
  }

 private:
  using Handler = void (UciSession::*)(Words);

  void obey(Words line) {
    static constexpr auto commands = std::to_array<std::pair<std::string_view, Handler>>({
        {"uci", &UciSession::introduce},
        {"isready", &UciSession::get_ready},
        {"setoption", &UciSession::set_option},
        {"ucinewgame", &UciSession::new_game},
        {"position", &UciSession::set_position},
        {"go", &UciSession::go},
        {"stop", &UciSession::stop},
        {"ponderhit", &UciSession::ponder_hit},
        {"eval", &UciSession::evaluate},
        {"quit", &UciSession::quit},
        {"debug", nullptr},
        {"register", nullptr},
    });
    // The protocol has unknown words passed over, and the rest of the line obeyed.
    const auto word = std::ranges::find_first_of(line, commands, {}, lower_case,
                                                 [](const auto& command) { return command.first; });
    if (word != line.begin()) {
      output_.inform("unknown command " + quote(text_of({line.begin(), word})));
    }
    for (const auto& [name, handler] : commands) {
      if (word != line.end() && name == lower_case(*word) && handler != nullptr) {
        (this->*handler)({word + 1, line.end()});
      }
    }
  }

  void introduce(Words /*rest*/) {
    output_.send("id name Sixfold " SIXFOLD_VERSION "\nid author the Sixfold developers");
    for (const std::string& line : match::uci_option_lines()) output_.send(line);
    output_.send("uciok");
  }

  void get_ready(Words /*rest*/) {
    if (!search_ || search_->finished()) prepare_engine(analysing_);
    output_.send("readyok");
  }

  void set_option(Words rest) {
    if (rest.empty() || lower_case(rest.front()) != "name") {
      return output_.inform("expected setoption name NAME value VALUE");
    }
    const auto value = std::ranges::find(rest, "value", lower_case);
    const auto note = match::set_option(
        config_, game::Family::chess, joined({rest.begin() + 1, value}),
        value == rest.end() ? "" : text_of({value + 1, rest.end()}), match::OptionSource::uci);
    const std::string& message = note ? *note : note.error().message;
    for (const std::string_view line : split(message, '\n')) {
      if (!line.empty()) output_.inform(std::string(line));
    }
    options_changed_ = true;
  }

  void new_game(Words /*rest*/) {
    config_.clear_hash = true;
    game_seed_ = std::random_device()();
  }

  void set_position(Words rest) {
    std::vector<std::string> notes;
    position_ = read_uci_position(
        rest, config_.chess960 ? chess::Variant::chess960 : chess::Variant::standard, notes);
    for (const std::string& note : notes) output_.inform("position: " + note);
    if (!position_) output_.inform("position: " + position_.error().message);
  }

  void go(Words rest) {
    search_.reset();
    if (!has_position()) return output_.send("bestmove 0000");
    Go go = read_go(rest, position_->current());
    for (const std::string& complaint : go.complaints) output_.inform(complaint);
    go.limits.level = config_.level;
    go.show_wdl = config_.show_wdl;
    go.limits.top = config_.lines;
    go.limits.seed = config_.seed != 0 ? static_cast<std::uint64_t>(config_.seed) : game_seed_;
    prepare_engine(go.infinite || go.search_options.mate || !go.search_options.only_moves.empty());
    search_.emplace(engine_, *position_, std::move(go), output_);
  }

  void stop(Words /*rest*/) {
    if (search_) search_->stop();
    search_.reset();
  }

  void ponder_hit(Words /*rest*/) {
    if (search_) search_->ponder_hit();
  }

  void evaluate(Words /*rest*/) {
    if (!has_position()) return;
    const auto [classical, network] = chess::opinions(position_->current(), config_.settings.chess);
    output_.inform("eval classical " + std::to_string(classical) + " network " +
                   std::to_string(network));
  }

  void quit(Words rest) {
    stop(rest);
    quitting_ = true;
  }

  /// A refused position leaves none, as a move for the one before it would do the client harm.
  bool has_position() {
    if (!position_) output_.inform("there is no position: " + position_.error().message);
    return position_.has_value();
  }

  /// An analysis wants the search's own opinion, with no book and no variety.
  void prepare_engine(bool analysing) {
    search_.reset();
    if (options_changed_ || analysing != analysing_) {
      chess::EngineOptions options = config_.settings.chess;
      if (analysing) {
        options.book = nullptr;
        options.variety.margin = 0;
      }
      configure(options);
    }
    options_changed_ = false;
    analysing_ = analysing;
    if (std::exchange(config_.clear_hash, false)) engine_.new_game();
  }

  void configure(chess::EngineOptions options) {
    try {
      engine_.configure(options);
    } catch (const std::bad_alloc&) {
      output_.inform("there is no memory for these options, so Hash and Threads are reset");
      const chess::EngineOptions usual;
      config_.settings.chess.hash_mb = options.hash_mb = usual.hash_mb;
      config_.settings.chess.threads = options.threads = usual.threads;
      engine_.configure(options);
    }
    config_.held_megabytes = footprint(options).megabytes;
  }

  UciOutput output_;
  match::EngineConfig config_;
  chess::Engine engine_;
  bool options_changed_ = false;
  bool analysing_ = false;
  bool quitting_ = false;
  std::uint64_t game_seed_ = std::random_device()();
  Result<chess::History> position_{chess::History(chess::parse_fen(chess::start_fen).value())};
  std::optional<UciSearch> search_;  ///< Last, as it uses the rest until it is destroyed.
};

}  // namespace

void add_uci(Command& program) {
  program.add_command("uci", "Be a chess engine that speaks UCI").on_run([]() -> Result<void> {
    // Reading would otherwise flush standard output, which the search's thread also writes.
    std::cin.tie(nullptr);
    UciSession(std::cout).run(std::cin);
    return {};
  });
}

}  // namespace sixfold::cli
