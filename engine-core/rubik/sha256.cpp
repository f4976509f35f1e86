#include "engine-core/rubik/sha256.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace sixfold::rubik {
namespace {

using Word = std::uint32_t;
using State = std::array<Word, 8>;

constexpr std::size_t block_bytes = 64;

/// The fractions of the square roots of the first 8 primes.
constexpr State first_state{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                            0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

/// The fractions of the cube roots of the first 64 primes.
constexpr std::array<Word, 64> round_constants{
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

void absorb(State& state, std::string_view block) {
  using std::rotr;
  std::array<Word, 64> schedule{};
  for (std::size_t at = 0; at < block_bytes; ++at) {
    schedule[at / 4] = schedule[at / 4] << 8 | static_cast<unsigned char>(block[at]);
  }
  for (int round = 16; round < 64; ++round) {
    const Word far = schedule[round - 15];
    const Word near = schedule[round - 2];
    schedule[round] = schedule[round - 16] + (rotr(far, 7) ^ rotr(far, 18) ^ far >> 3) +
                      schedule[round - 7] + (rotr(near, 17) ^ rotr(near, 19) ^ near >> 10);
  }
  State work = state;
  for (int round = 0; round < 64; ++round) {
    const auto [a, b, c, d, e, f, g, h] = work;
    const Word mixed = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) +
                       round_constants[round] + schedule[round];
    const Word spread = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    work = {mixed + spread, a, b, c, d + mixed, e, f, g};
  }
  for (std::size_t index = 0; index < state.size(); ++index) state[index] += work[index];
}

}  // namespace

std::string sha256(std::string_view bytes) {
  std::string padded(bytes);
  padded += '\x80';
  while (padded.size() % block_bytes != block_bytes - 8) padded += '\0';
  const std::uint64_t bits = std::uint64_t{bytes.size()} * 8;
  for (int shift = 56; shift >= 0; shift -= 8) padded += static_cast<char>(bits >> shift);

  State state = first_state;
  for (std::size_t at = 0; at < padded.size(); at += block_bytes) {
    absorb(state, std::string_view(padded).substr(at, block_bytes));
  }
  std::string digits;
  for (const Word word : state) {
    for (int shift = 28; shift >= 0; shift -= 4) digits += "0123456789abcdef"[word >> shift & 15];
  }
  return digits;
}

}  // namespace sixfold::rubik
