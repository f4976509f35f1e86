#include "engine-core/eval/chess_network.hpp"

#if SIXFOLD_HIGHWAY

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine-core/eval/chess_simd.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sixfold::eval::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Block = ChessNetwork::Block;
using Shorts = hn::CappedTag<std::int16_t, 32>;
using Ints = hn::RepartitionToWide<Shorts>;

constexpr std::size_t lanes = hn::MaxLanes(Shorts());

/// As many units as stay in registers while rows are added to them.
constexpr std::size_t registers = 8;
using Tile = hn::Vec<Shorts>[registers];

template <class... Removed>
void change(std::size_t blocks, Block* to, const Block* from, const Block* added,
            const Removed*... removed) {
  const Shorts tag;
  for (std::size_t block = 0; block < blocks; ++block) {
    HWY_UNROLL(32)
    for (std::size_t i = 0; i < ChessNetwork::block_width; i += lanes) {
      auto sum = hn::Add(hn::Load(tag, &from[block][i]), hn::Load(tag, &added[block][i]));
      ((sum = hn::Sub(sum, hn::Load(tag, &removed[block][i]))), ...);
      hn::Store(sum, tag, &to[block][i]);
    }
  }
}

template <int sign>
HWY_INLINE void add_rows(Tile& sums, ChessKernels::Rows rows, std::size_t block,
                         std::size_t first) {
  for (const Block* row : rows) {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < registers; ++i) {
      const auto weights = hn::Load(Shorts(), &row[block][first + i * lanes]);
      sums[i] = sign > 0 ? hn::Add(sums[i], weights) : hn::Sub(sums[i], weights);
    }
  }
}

void refresh(std::size_t blocks, Block* to, Block* cached, ChessKernels::Rows added,
             ChessKernels::Rows removed) {
  const Shorts tag;
  for (std::size_t block = 0; block < blocks; ++block) {
    for (std::size_t first = 0; first < ChessNetwork::block_width; first += registers * lanes) {
      Tile sums;
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < registers; ++i) {
        sums[i] = hn::Load(tag, &cached[block][first + i * lanes]);
      }
      add_rows<1>(sums, added, block, first);
      add_rows<-1>(sums, removed, block, first);
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < registers; ++i) {
        hn::Store(sums[i], tag, &cached[block][first + i * lanes]);
        hn::Store(sums[i], tag, &to[block][first + i * lanes]);
      }
    }
  }
}

HWY_INLINE hn::Vec<Ints> weigh_units(const std::int16_t* sums, const std::int16_t* weights) {
  const Shorts tag;
  const auto clipped =
      hn::Clamp(hn::Load(tag, sums), hn::Zero(tag), hn::Set(tag, ChessNetwork::hidden_unit));
  // A square would not fit in 16 bits, but the product with a weight does.
  return hn::WidenMulPairwiseAdd(Ints(), hn::Mul(clipped, hn::Load(tag, weights)), clipped);
}

std::int32_t weigh(std::size_t blocks, const Block* mover, const Block* other,
                   const Block* output_rows) {
  auto of_mover = hn::Zero(Ints());
  auto of_other = hn::Zero(Ints());
  for (std::size_t block = 0; block < blocks; ++block) {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < ChessNetwork::block_width; i += lanes) {
      of_mover = hn::Add(of_mover, weigh_units(&mover[block][i], &output_rows[block][i]));
      of_other = hn::Add(of_other, weigh_units(&other[block][i], &output_rows[blocks + block][i]));
    }
  }
  return hn::ReduceSum(Ints(), hn::Add(of_mover, of_other));
}

/// A board's pieces, as the mover sees them.
struct Pieces {
  explicit Pieces(const ChessBoard& board) {
    std::array<std::uint64_t, 4> words;
    std::memcpy(words.data(), board.codes.data(), sizeof words);
    unsigned first_square = 0;
    for (const std::uint64_t word : words) {
      std::uint64_t taken = (word | word >> 1 | word >> 2 | word >> 3) & 0x1111'1111'1111'1111;
      for (; taken != 0; taken &= taken - 1) {
        const int shift = std::countr_zero(taken);
        const auto code = static_cast<unsigned>(word >> shift & 15);
        square_of[code] = squares[count] = first_square + shift / 4;
        kinds[count++] = code - 1;
      }
      first_square += 16;
    }
  }

  std::array<unsigned, ChessBoard::most_pieces> kinds;
  std::array<unsigned, ChessBoard::most_pieces> squares;
  std::size_t count = 0;
  std::array<unsigned, 16> square_of{};  ///< By code, of the last such piece.
};

using Sums = std::array<Block, ChessNetwork::max_blocks>;

void sum_view(const ChessNetwork& network, const Pieces& pieces, bool mover, Sums& sums) {
  const ChessNetwork::View view =
      network.view(mover, pieces.square_of[mover ? ChessBoard::own_king : ChessBoard::rival_king]);
  std::array<const Block*, ChessBoard::most_pieces> rows;
  for (std::size_t i = 0; i < pieces.count; ++i) {
    const unsigned kind = (pieces.kinds[i] + (mover ? 0 : ChessBoard::types)) % 12;
    rows[i] = network.row(view.bucket, view.feature(kind, pieces.squares[i]));
  }
  std::fill_n(sums.begin(), network.blocks, Block{});
  refresh(network.blocks, sums.data(), sums.data(), {rows.data(), pieces.count}, {});
}

}  // namespace

void evaluate_boards(const ChessNetwork& network, std::span<const ChessBoard> boards,
                     std::span<std::int32_t> scores) {
  Sums mover;
  Sums other;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    const Pieces pieces(boards[i]);
    sum_view(network, pieces, true, mover);
    sum_view(network, pieces, false, other);
    const std::size_t phase = ChessNetwork::phase(static_cast<int>(pieces.count));
    scores[i] = network.score(
        phase, weigh(network.blocks, mover.data(), other.data(), network.output_rows(phase)));
  }
}

ChessKernels chess_kernels() { return {change<Block>, change<Block, Block>, refresh, weigh}; }

}  // namespace sixfold::eval::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sixfold::eval {

HWY_EXPORT(chess_kernels);
HWY_EXPORT(evaluate_boards);

void evaluate_simd(const ChessNetwork& network, std::span<const ChessBoard> boards,
                   std::span<std::int32_t> scores) {
  HWY_DYNAMIC_DISPATCH(evaluate_boards)(network, boards, scores);
}

const ChessKernels& ChessKernels::fastest() {
  static const ChessKernels kernels = HWY_DYNAMIC_DISPATCH(chess_kernels)();
  return kernels;
}

}  // namespace sixfold::eval
#endif

#else

namespace sixfold::eval {
const ChessKernels& ChessKernels::fastest() { return scalar(); }

void evaluate_simd(const ChessNetwork& network, std::span<const ChessBoard> boards,
                   std::span<std::int32_t> scores) {
  evaluate_scalar(network, boards, scores);
}
}  // namespace sixfold::eval

#endif
