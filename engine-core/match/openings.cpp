#include "engine-core/match/openings.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/history.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/pgn/pgn_reader.hpp"
#include "engine-core/game/cube_game.hpp"
#include "engine-core/match/epd.hpp"

namespace sixfold::match {
namespace {

constexpr int fewest_random_plies = 4;
constexpr std::size_t max_file_bytes = 512 << 20;

Result<std::string> read_all(std::istream& stream) {
  std::string text;
  for (std::array<char, 65'536> chunk{}; stream;) {
    stream.read(chunk.data(), chunk.size());
    text.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
    if (text.size() >= max_file_bytes) return refuse(ErrorCode::too_large, "it is over 512 MiB");
  }
  if (stream.bad()) return refuse(ErrorCode::invalid_file, "not all of it could be read");
  return text;
}

/// PGN starts with a tag, a comment or a move, and EPD with a board or with a `#` comment.
bool is_pgn(std::istream& stream) {
  std::string word;
  for (chess::PgnInput input(stream); !input.at_end();) {
    if (input.skip("\xEF\xBB\xBF")) continue;
    const auto c = static_cast<unsigned char>(input.take());
    if (std::isspace(c) == 0) {
      word += static_cast<char>(c);
    } else if (!word.empty()) {
      break;
    }
  }
  return word.find_first_of("[{;%") == 0 || (!word.starts_with('#') && !word.contains('/'));
}

Result<Opening> opening_of(const chess::History& history, chess::Variant variant,
                           const std::string& place) {
  if (history.current().variant() != variant) {
    return refuse(ErrorCode::invalid_file, place + " is Chess960, and the match is not");
  }
  if (history.ending() || history.claim()) {
    return refuse(ErrorCode::invalid_file, place + ": the game is over, so it is no opening");
  }
  const chess::Position& start = history.positions().front();
  Opening opening{to_fen(start)};
  for (const chess::Move move : history.moves()) {
    opening.actions.push_back(to_uci(move, start.variant()));
  }
  return opening;
}

Result<std::vector<Opening>> epd_openings(std::istream& stream, chess::Variant variant) {
  TRY_ASSIGN(const auto records, read_epd(stream, variant));
  std::vector<Opening> openings;
  for (const EpdRecord& record : records) {
    TRY_ASSIGN(auto opening, opening_of(chess::History(record.position), variant,
                                        "line " + std::to_string(record.line)));
    openings.push_back(std::move(opening));
  }
  return openings;
}

Result<std::vector<Opening>> pgn_openings(std::istream& stream, chess::Variant variant) {
  std::vector<Opening> openings;
  chess::PgnReader reader(stream);
  while (const auto game = reader.next()) {
    if (!*game) return std::unexpected(game->error());
    const std::string place = "game " + std::to_string(openings.size() + 1);
    const chess::Variant own = (*game)->start.variant();
    TRY_ASSIGN(const auto start, chess::parse_fen(to_fen((*game)->start),
                                                  own == chess::Variant::standard ? variant : own));
    chess::History history(start);
    for (const chess::PgnMove& step : (*game)->main_line.moves) {
      if (step.move == chess::Move::null()) {
        return refuse(ErrorCode::invalid_file, place + " has a null move");
      }
      history.play(step.move);
    }
    TRY_ASSIGN(auto opening, opening_of(history, variant, place));
    openings.push_back(std::move(opening));
  }
  return openings;
}

/// Plays nothing if every choice would end the game.
void play_at_random(game::Game& game, std::uint64_t seed) {
  auto actions = game.legal_actions();
  std::ranges::sort(actions, {}, &game::ActionView::action);
  const auto loud = [](const game::ActionView& action) {
    return action.capture || action.kind != game::ActionKind::move;
  };
  if (!std::ranges::all_of(actions, loud)) std::erase_if(actions, loud);
  if (game.setup().rules.family == game::Family::cube) {
    // Among so many armies an officer that moves at random is mostly lost, to the earliest seat.
    const cube::Board& board = game::cube_position(game).board();
    const auto by_officer = [&](const game::ActionView& action) {
      return loud(action) || board.top(action.arrows.front().from).type() != cube::pawn;
    };
    if (!std::ranges::all_of(actions, by_officer)) std::erase_if(actions, by_officer);
  }
  for (std::size_t tried = 0; tried < actions.size(); ++tried) {
    if (!game.play(actions[(seed % actions.size() + tried) % actions.size()].action)) continue;
    if (!game.outcome()) return;
    game.undo();
  }
}

}  // namespace

Result<std::vector<Opening>> read_openings(std::istream& stream, const game::Rules& rules) {
  if (rules.family != game::Family::chess) {
    return refuse(ErrorCode::invalid_setup, "only chess and chess960 take a file of openings");
  }
  // A copy, since a pipe cannot be read twice.
  TRY_ASSIGN(auto text, read_all(stream));
  std::istringstream copy(std::move(text));
  const bool pgn = is_pgn(copy);
  copy.clear();
  copy.seekg(0);
  const auto variant =
      rules.key == "chess960" ? chess::Variant::chess960 : chess::Variant::standard;
  auto openings = pgn ? pgn_openings(copy, variant) : epd_openings(copy, variant);
  if (openings && openings->empty()) return refuse(ErrorCode::invalid_file, "it holds no openings");
  return openings;
}

OpeningPicker::OpeningPicker(game::Setup setup, std::vector<Opening> openings, int random_plies,
                             std::uint64_t seed)
    : setup_(std::move(setup)),
      openings_(std::move(openings)),
      random_plies_(random_plies),
      seed_(split_mix(seed)) {
  // What std::shuffle does with a generator differs between standard libraries.
  for (std::size_t left = openings_.size(); left > 1; --left) {
    std::swap(openings_[left - 1], openings_[split_mix(~seed_, left) % left]);
  }
}

Result<std::unique_ptr<game::Game>> OpeningPicker::pick(int set) const {
  const std::uint64_t seed = split_mix(seed_, set);
  Opening opening{setup_.position.empty() ? game::draw_start(setup_.rules, seed) : setup_.position};
  if (!openings_.empty()) opening = openings_[set % openings_.size()];

  auto game =
      game::start({setup_.rules, opening.position, setup_.sides, setup_.rounds, setup_.goal});
  if (!game) return game;
  for (const std::string& action : opening.actions) {
    TRY((*game)->play(action));
  }
  if ((*game)->outcome()) return refuse(ErrorCode::game_over, "the game is over before it starts");
  for (int ply = 0; ply < random_plies_; ++ply) play_at_random(**game, split_mix(seed, ply));
  return game;
}

int usual_random_plies(int seats) { return (fewest_random_plies + seats - 1) / seats * seats; }

}  // namespace sixfold::match
