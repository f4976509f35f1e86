#include "engine-core/training/stockfish_network.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "engine-core/eval/network_file.hpp"
#include "engine-core/training/vector_clones.hpp"

namespace sixfold::training {
namespace {

using chess::Color;
using chess::Square;

constexpr std::uint32_t file_version = 0x7AF3'2F20;
constexpr std::size_t longest_file = 48'000'000;
constexpr std::size_t units = 1024;
constexpr std::size_t stacks = 8;
constexpr std::size_t kinds = 11;  ///< Five types of either side, and both kings as one.
constexpr std::size_t inputs = 32 * kinds * chess::square_count;
constexpr int full = 127;  ///< An activation of 1.
constexpr int weight_bits = 6;
constexpr int output_per_pawn = 16 * 361;

using Units = std::array<std::int16_t, units>;
using ByStack = std::array<std::int32_t, stacks>;

template <std::size_t from, std::size_t to>
struct Dense {
  std::array<std::int32_t, to> biases;
  std::array<std::array<std::int8_t, from>, to> weights;

  [[gnu::always_inline]] std::array<std::int32_t, to> operator()(
      const std::array<std::int16_t, from>& input) const {
    auto sums = biases;
    for (std::size_t out = 0; out < to; ++out) {
      std::int32_t sum = 0;
      for (std::size_t in = 0; in < from; ++in) sum += input[in] * weights[out][in];
      sums[out] += sum;
    }
    return sums;
  }
};

/// The layers after the first, of which the number of pieces chooses one set.
struct Stack {
  std::uint32_t hash;
  Dense<units, 16> first;
  Dense<32, 32> second;
  Dense<32, 1> last;
};

/// A file ends with this, after its description and a hash.
struct Weights {
  Units biases;
  std::array<Units, inputs> rows;
  std::array<ByStack, inputs> material;
  std::array<Stack, stacks> stack;
};

/// One side's sums for the last board on which its king had a certain square.
struct Sums {
  Units hidden;
  ByStack material{};
  chess::Board board;
};

[[gnu::always_inline]] inline void catch_up(Sums& sums, const Weights& weights,
                                            const chess::Board& board, Color side) {
  const Square king = board.king_square(side);
  const Square flip = (side == chess::black ? 56 : 0) | (chess::file_of(king) < 4 ? 7 : 0);
  const std::size_t bucket =
      4 * (7 - chess::rank_of(king ^ flip)) + 7 - chess::file_of(king ^ flip);
  for (std::size_t piece = 0; piece <= kinds; ++piece) {
    const auto type = static_cast<chess::PieceType>(piece / 2);
    const Color color = piece % 2 == 0 ? side : opponent(side);
    const chess::Bitboard now = board.pieces(color, type);
    const std::size_t first = (bucket * kinds + std::min(piece, kinds - 1)) * chess::square_count;
    for (const Square square : chess::Squares(now ^ sums.board.pieces(color, type))) {
      const std::size_t input = first + (square ^ flip);
      const std::int16_t sign = chess::contains(now, square) ? 1 : -1;
      for (std::size_t i = 0; i < units; ++i) {
        sums.hidden[i] = static_cast<std::int16_t>(sums.hidden[i] + sign * weights.rows[input][i]);
      }
      for (std::size_t i = 0; i < stacks; ++i)
        sums.material[i] += sign * weights.material[input][i];
    }
  }
  sums.board = board;
}

std::int16_t activation(std::int64_t sum) {
  return static_cast<std::int16_t>(std::clamp<std::int64_t>(sum >> weight_bits, 0, full));
}

SIXFOLD_VECTOR_CLONES int teacher_output(const Weights& weights, const chess::Position& position,
                                         Sums& mover, Sums& other) {
  catch_up(mover, weights, position.board(), position.turn());
  catch_up(other, weights, position.board(), opponent(position.turn()));

  // Each unit of a side's first half is multiplied by one of its second.
  constexpr std::size_t half = units / 2;
  const auto clipped = [](std::int16_t sum) { return std::clamp<std::int16_t>(sum, 0, full); };
  Units products;
  for (std::size_t side = 0; side < 2; ++side) {
    const Units& sums = side == 0 ? mover.hidden : other.hidden;
    for (std::size_t i = 0; i < half; ++i) {
      const auto product = static_cast<std::int16_t>(clipped(sums[i]) * clipped(sums[half + i]));
      products[side * half + i] = static_cast<std::int16_t>(product >> 7);
    }
  }

  const std::size_t phase = (chess::count(position.board().occupied()) - 1) / 4;
  const Stack& stack = weights.stack[phase];
  const auto first = stack.first(products);
  const std::size_t passed_on = first.size() - 1;  // The last goes straight to the output.
  std::array<std::int16_t, 32> layer{};
  for (std::size_t i = 0; i < passed_on; ++i) {
    layer[i] = activation(std::int64_t{first[i]} * first[i] >> (weight_bits + 7));
    layer[passed_on + i] = activation(first[i]);
  }
  std::ranges::transform(stack.second(layer), layer.begin(), activation);
  return stack.last(layer).front() + first.back() * 600 * 16 / (full << weight_bits) +
         (mover.material[phase] - other.material[phase]) / 2;
}

}  // namespace

struct StockfishNetwork::State {
  Weights weights;
  std::array<chess::PerSquare<Sums>, 2> sums;  ///< By side and king's square.
};

StockfishNetwork::StockfishNetwork(std::unique_ptr<State> state) : state_(std::move(state)) {}
StockfishNetwork::StockfishNetwork(StockfishNetwork&&) noexcept = default;
StockfishNetwork& StockfishNetwork::operator=(StockfishNetwork&&) noexcept = default;
StockfishNetwork::~StockfishNetwork() = default;

Result<StockfishNetwork> StockfishNetwork::load(const std::string& path) {
  const auto parse = [](std::span<const unsigned char> file) -> Result<StockfishNetwork> {
    struct {
      std::uint32_t version, hash, description_bytes;
    } head{};
    if (file.size() >= sizeof head) std::memcpy(&head, file.data(), sizeof head);
    if (head.version != file_version ||
        file.size() != sizeof head + head.description_bytes + sizeof head.hash + sizeof(Weights)) {
      return refuse(ErrorCode::invalid_file, "it is not what Stockfish 15.1's export_net writes");
    }
    auto state = std::make_unique<State>();
    std::memcpy(&state->weights, file.last(sizeof(Weights)).data(), sizeof(Weights));
    for (auto& side : state->sums) side.fill({.hidden = state->weights.biases});
    return StockfishNetwork(std::move(state));
  };
  return eval::load_network_file(path, longest_file, parse);
}

int StockfishNetwork::score(const chess::Position& position) {
  const auto sums = [&](Color side) -> Sums& {
    return state_->sums[side][position.board().king_square(side)];
  };
  return teacher_output(state_->weights, position, sums(position.turn()),
                        sums(opponent(position.turn()))) *
         100 / output_per_pawn;
}

}  // namespace sixfold::training
