#include "engine-core/training/chess_self_play.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "engine-core/base/random.hpp"
#include "engine-core/chess/chess960.hpp"
#include "engine-core/chess/engine/candidates.hpp"
#include "engine-core/chess/engine/engine.hpp"
#include "engine-core/chess/engine/see.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/openings/book.hpp"

namespace sixfold::training {
namespace {

using chess::Position;

constexpr int percent_shuffled_starts = 6;
constexpr int most_book_plies = 20;
constexpr int most_random_opening_plies = 3;
constexpr chess::Variety variety{.margin = 40, .plies = 30};
constexpr std::uint64_t nodes_per_search = 80;
/// A network learns a game's positions by heart if it sees many of them, so games must be many and
/// cheap: each search plays several plies of its line.
constexpr int plies_per_search = 3;
constexpr int percent_sampled = 30;

/// Endings last long and have many quiet positions, so they would crowd out the middlegames.
constexpr int ending_pieces = 10;
constexpr int percent_endings_left = 10;

/// There is little to learn from a game that shuffles or is decided. The one is cut short. In the
/// other the leader loses a piece, which also leads to endings and to unequal material.
constexpr int most_idle_plies = 20;
constexpr int decided_score = 280;
constexpr int queen_lead = 600;
constexpr int percent_handicaps = 35;
constexpr int percent_decided_kept = 30;

Position opening(Random& random, std::uint64_t seed) {
  const bool shuffled = random.percent(percent_shuffled_starts);
  const std::string fen = shuffled
                              ? chess::chess960_start(random.below(chess::chess960_start_count))
                              : std::string(chess::start_fen);
  // A sample holds no castling rights, and shuffled pieces rarely keep them for long.
  Position position = *chess::parse_fen(shuffled ? fen.substr(0, fen.find(' ')) : fen);
  for (int plies = random.below(most_book_plies + 1); plies > 0; --plies) {
    const auto move = chess::Book::built_in()->pick(position, seed);
    if (move) position = position.after(*move);
  }
  for (int plies = random.below(most_random_opening_plies + 1); plies > 0; --plies) {
    const chess::MoveList moves = legal_moves(position);
    if (!moves.empty()) position = position.after(moves[random.below(moves.size())]);
  }
  return position;
}

/// Takes away a piece of the leader's, unless it is likely to be worth much more than the lead.
Position with_handicap(const Position& position, chess::Color leader, int lead, Random& random) {
  chess::Setup setup = position.setup();
  chess::Bitboard pieces = setup.board.sides[leader] & ~setup.board.kings;
  if (lead < queen_lead) pieces &= ~setup.board.pieces(chess::queen);
  if (pieces == 0) return position;
  for (int skipped = random.below(chess::count(pieces)); skipped > 0; --skipped)
    pieces &= pieces - 1;
  const chess::Square square = chess::first(pieces);
  setup.board.toggle(*setup.board.piece_at(square), chess::bit(square));
  return Position::from(setup).value_or(position);
}

int pieces(const Position& position) { return chess::count(position.board().occupied()); }

bool is_quiet(const Position& position) {
  chess::Candidates list;
  list_candidates(position, chess::MoveKinds::noisy, list);
  return !position.in_check() &&
         std::ranges::none_of(std::span(list.moves).first(list.noisy_end), [&](const auto& move) {
           return see_at_least(position, move.move, 1);
         });
}

void play_game(chess::Engine& engine, const chess::SearchOptions& sampling, std::uint64_t seed) {
  Random random(seed);
  chess::History game(opening(random, seed));
  while (!game.ending() && !game.claim() && game.current().halfmove_clock() < most_idle_plies) {
    if (pieces(game.current()) <= ending_pieces && random.percent(percent_endings_left)) return;
    const chess::Color mover = game.current().turn();
    const SearchLine line =
        engine.search(game, {.nodes = nodes_per_search, .seed = seed}, sampling).lines.front();
    for (const std::string& action : line.actions | std::views::take(plies_per_search)) {
      game.play(*chess::parse_move(game.current(), action));
    }
    if (std::abs(line.score) > decided_score && random.percent(percent_handicaps)) {
      const chess::Color leader = line.score > 0 ? mover : opponent(mover);
      game = chess::History(with_handicap(game.current(), leader, std::abs(line.score), random));
    }
  }
}

}  // namespace

std::vector<ChessSample> play_games(const chess::EngineOptions& options, const Teacher& teacher,
                                    std::size_t samples, std::uint64_t seed) {
  chess::EngineOptions varied = options;
  varied.variety = variety;
  varied.hash_mb = 1;
  chess::Engine engine(varied);
  Random random(seed);
  std::vector<ChessSample> drawn;
  const chess::SearchOptions sampling{.on_evaluation = [&](const Position& position) {
    if (!random.percent(percent_sampled) || !is_quiet(position)) return;
    const int score = teacher(position);
    if (std::abs(score) <= decided_score || random.percent(percent_decided_kept)) {
      drawn.push_back(pack(position, score));
    }
  }};
  for (std::uint64_t game = 0; drawn.size() < samples; ++game) {
    play_game(engine, sampling, split_mix(~seed, game));
  }
  drawn.resize(samples);
  return drawn;
}

}  // namespace sixfold::training
