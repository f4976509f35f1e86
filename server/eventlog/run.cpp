#include "server/eventlog/run.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include <zstd.h>

#include "server/eventlog/dictionary.hpp"

namespace sixfold::server::eventlog {
namespace {

// A run's first byte.
constexpr char plain_run = 1;
constexpr char compressed_run = 2;

// A record's flags. The usual ones come first, so that they fit one byte.
constexpr unsigned side_bits = 7;
constexpr unsigned is_json = 7;  ///< In place of a side.
constexpr unsigned has_clock = 1U << 3;
constexpr unsigned has_lag = 1U << 4;
constexpr unsigned has_next_command = 1U << 5;  ///< The author's last id, its last byte one higher.
constexpr unsigned has_other_command = 1U << 6;
constexpr unsigned has_seq = 1U << 7;  ///< Otherwise it follows the record before.
constexpr unsigned has_stand_in = 1U << 8;
constexpr unsigned is_hurried = 1U << 9;

constexpr int compression_level = 3;
constexpr std::size_t max_run_bytes = 64 << 20;

[[noreturn]] void damaged(const std::string& how) {
  throw std::runtime_error("its stored events " + how);
}

void put_count(std::string& out, std::uint64_t count) {
  for (; count >= 0x80; count >>= 7) out.push_back(static_cast<char>(count | 0x80));
  out.push_back(static_cast<char>(count));
}

std::uint64_t take_count(std::string_view& in) {
  std::uint64_t count = 0;
  for (int shift = 0; shift < 64 && !in.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(in.front());
    in.remove_prefix(1);
    count |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return count;
  }
  damaged("end within a number");
}

// Differences wrap around, so that any value comes back as it was.
void put_change(std::string& out, std::int64_t value, std::uint64_t expected) {
  const std::uint64_t change = static_cast<std::uint64_t>(value) - expected;
  put_count(out, (change << 1) ^ (0 - (change >> 63)));
}

std::int64_t take_change(std::string_view& in, std::uint64_t expected) {
  const std::uint64_t coded = take_count(in);
  return static_cast<std::int64_t>(expected + ((coded >> 1) ^ (0 - (coded & 1))));
}

void put_text(std::string& out, std::string_view text) {
  put_count(out, text.size());
  out.append(text);
}

std::string_view take_text(std::string_view& in) {
  const std::uint64_t size = take_count(in);
  if (size > in.size()) damaged("end within a text");
  return std::exchange(in, in.substr(size)).substr(0, size);
}

/// Only a guess, which leaves the increment to be stored: that is the same each time, and so
/// compresses to nothing.
std::uint64_t expected_clock(const RunState& last, const RecordHead& head,
                             const event::Stepped& step) {
  return static_cast<std::uint64_t>(last.sides.at(step.side).clock) + last.at - head.at +
         head.excused + (step.lag ? step.lag->refund : 0);
}

std::string decompress(std::string_view frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > max_run_bytes) damaged("have no valid length");
  thread_local const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(
      ZSTD_createDCtx(), ZSTD_freeDCtx);
  std::string run(size, 0);
  const std::size_t result =
      ZSTD_decompress_usingDict(context.get(), run.data(), run.size(), frame.data(), frame.size(),
                                dictionary.data(), dictionary.size());
  if (ZSTD_isError(result) != 0)
    damaged(std::string("cannot be unpacked: ") + ZSTD_getErrorName(result));
  return run;
}

}  // namespace

std::string compress(std::string_view run) {
  thread_local const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(
      ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_refPrefix(context.get(), dictionary.data(), dictionary.size());
  std::string packed(1 + ZSTD_compressBound(run.size()), compressed_run);
  const std::size_t size =
      ZSTD_compress2(context.get(), &packed[1], packed.size() - 1, run.data(), run.size());
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  packed.resize(1 + size);
  return packed;
}

std::string& RunState::command_of(Seq author) {
  const auto found = std::ranges::find(commands, author, &std::pair<Seq, std::string>::first);
  return found != commands.end() ? found->second : commands.emplace_back(author, "").second;
}

RunWriter::RunWriter() : bytes_(1, plain_run) {}

void RunWriter::begin(const RecordHead& head, unsigned flags) {
  const bool follows = head.seq - 1 == std::exchange(last_.seq, head.seq);
  if (!follows) flags |= has_seq;
  std::size_t kept = 0;
  if (head.author != 0) {
    std::string& last = last_.command_of(head.author);
    kept = std::ranges::mismatch(last, head.command).in1 - last.begin();
    const bool next = kept + 1 == last.size() && last.size() == head.command.size() &&
                      head.command.back() == last.back() + 1;
    flags |= next ? has_next_command : has_other_command;
    last = head.command;
  }
  put_count(bytes_, flags);
  if (!follows) put_count(bytes_, head.seq);
  if (head.author != 0) put_count(bytes_, head.author);
  if ((flags & has_other_command) != 0) {
    put_count(bytes_, kept);
    put_text(bytes_, head.command.substr(kept));
  }
  put_change(bytes_, head.at, last_.at);
  put_count(bytes_, head.excused);
}

void RunWriter::add(const RecordHead& head, const event::Stepped& step) {
  RunState::OfSide& side = last_.sides.at(step.side);
  begin(head, step.side | (step.clock ? has_clock : 0) | (step.lag ? has_lag : 0) |
                  (step.stand_in ? has_stand_in : 0) | (step.hurried ? is_hurried : 0));
  if (step.lag) {
    put_count(bytes_, step.lag->refund);
    put_change(bytes_, step.lag->quota, std::exchange(side.quota, step.lag->quota));
  }
  if (step.clock) {
    put_change(bytes_, *step.clock, expected_clock(last_, head, step));
    side.clock = *step.clock;
  }
  if (step.stand_in) put_count(bytes_, *step.stand_in);
  put_text(bytes_, step.action);
  put_text(bytes_, step.notation);
  last_.at = head.at;
}

void RunWriter::add(const RecordHead& head, std::string_view json) {
  begin(head, is_json);
  put_text(bytes_, json);
  last_.at = head.at;
}

RunReader::RunReader(std::string run) : run_(std::move(run)) {
  if (run_.starts_with(compressed_run)) run_ = decompress(std::string_view(run_).substr(1));
  if (!run_.starts_with(plain_run)) damaged("are in an unknown format");
  rest_ = std::string_view(run_).substr(1);
}

bool RunReader::next() {
  if (rest_.empty()) return false;
  const auto flags = static_cast<unsigned>(take_count(rest_));
  const auto has = [flags](unsigned flag) { return (flags & flag) != 0; };
  head_ = {.seq = static_cast<Seq>(has(has_seq) ? take_count(rest_) : last_.seq + 1ULL)};
  if (has(has_next_command | has_other_command)) {
    head_.author = static_cast<Seq>(take_count(rest_));
    std::string& command = last_.command_of(head_.author);
    const std::uint64_t kept = has(has_other_command) ? take_count(rest_) : command.size() - 1;
    if (kept > command.size()) damaged("refer to a command that they lack");
    if (has(has_other_command)) {
      command.replace(kept, std::string::npos, take_text(rest_));
    } else {
      ++command.back();
    }
    head_.command = command;
  }
  head_.at = take_change(rest_, last_.at);
  head_.excused = static_cast<Millis>(take_count(rest_));

  if ((flags & side_bits) == is_json) {
    step_.reset();
    json_ = take_text(rest_);
  } else {
    event::Stepped& step = step_.emplace(static_cast<Side>(flags & side_bits));
    RunState::OfSide& side = last_.sides.at(step.side);
    if (has(has_lag)) {
      const auto refund = static_cast<Millis>(take_count(rest_));
      side.quota = take_change(rest_, side.quota);
      step.lag = {refund, side.quota};
    }
    if (has(has_clock))
      step.clock = side.clock = take_change(rest_, expected_clock(last_, head_, step));
    if (has(has_stand_in)) step.stand_in = static_cast<int>(take_count(rest_));
    step.hurried = has(is_hurried);
    step.action = take_text(rest_);
    step.notation = take_text(rest_);
  }
  last_.seq = head_.seq;
  last_.at = head_.at;
  return true;
}

}  // namespace sixfold::server::eventlog
