#include "engine-core/match/epd.hpp"

#include <algorithm>
#include <span>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/chess960.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/pgn/pgn_input.hpp"

namespace sixfold::match {
namespace {

constexpr std::size_t longest_line = 65'536;
constexpr std::size_t epd_fields = 4;
constexpr std::size_t fen_fields = 6;

/// Words, strings in their quotes, and semicolons.
Result<std::vector<std::string_view>> tokens_of(std::string_view line) {
  std::vector<std::string_view> tokens;
  while (!(line = trim(line)).empty()) {
    std::size_t size = std::clamp<std::size_t>(line.find_first_of(" \t;"), 1, line.size());
    if (line.front() == '"') {
      size = line.find('"', 1) + 1;
      if (size == 0) return refuse(ErrorCode::invalid_file, quote(line) + " has no closing quote");
    }
    tokens.push_back(line.substr(0, size));
    line.remove_prefix(size);
  }
  return tokens;
}

Result<EpdRecord> read_record(std::string_view line, std::uint64_t number, chess::Variant variant) {
  TRY_ASSIGN(const auto tokens, tokens_of(line));

  std::string fen;
  std::size_t at = 0;
  for (; at < std::min(tokens.size(), fen_fields); ++at) {
    const std::string_view token = tokens[at];
    if (token == ";" || (at >= epd_fields && !parse_int(token))) break;
    fen.append(token).append(" ");
  }
  const bool has_counters = at > epd_fields;

  decltype(EpdRecord::operations) operations;
  std::vector<std::string>* operands = nullptr;
  for (std::string_view token : std::span(tokens).subspan(at)) {
    if (token == ";") {
      operands = nullptr;
    } else if (operands == nullptr) {
      operands = &operations[std::string(token)];
    } else {
      operands->emplace_back(token.front() == '"' ? token.substr(1, token.size() - 2) : token);
    }
  }
  if (!has_counters && at == epd_fields) {
    for (const auto& [opcode, absent] : {std::pair{"hmvc", "0"}, std::pair{"fmvn", "1"}}) {
      const auto found = operations.find(opcode);
      const bool given = found != operations.end() && !found->second.empty();
      fen.append(given ? found->second.front() : absent).append(" ");
    }
  }
  if (variant == chess::Variant::standard) variant = chess::implied_variant(fen);
  return chess::parse_fen(fen, variant).transform([&](const chess::Position& position) {
    return EpdRecord{number, position, std::move(operations)};
  });
}

}  // namespace

Result<std::vector<EpdRecord>> read_epd(std::istream& stream, chess::Variant variant) {
  std::vector<EpdRecord> records;
  for (chess::PgnInput input(stream); !input.at_end();) {
    const std::uint64_t number = input.line();
    const auto place = [number] { return "line " + std::to_string(number); };
    std::string line;
    while (!input.at_end() && !input.skip("\n")) {
      if (line.size() == longest_line)
        return refuse(ErrorCode::too_large, place() + " is over 64 KiB");
      line += input.take();
    }
    if (trim(line).empty() || trim(line).starts_with('#')) continue;
    auto record = read_record(line, number, variant);
    if (!record) return refuse(ErrorCode::invalid_file, place() + ": " + record.error().message);
    records.push_back(std::move(*record));
  }
  return records;
}

}  // namespace sixfold::match
