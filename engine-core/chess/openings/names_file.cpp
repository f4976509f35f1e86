#include <algorithm>
#include <filesystem>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/base/utf8.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/openings/input_file.hpp"
#include "engine-core/chess/openings/names.hpp"
#include "engine-core/chess/openings/polyglot.hpp"
#include "engine-core/chess/pgn/pgn_input.hpp"

namespace sixfold::chess {
namespace {

using Row = std::vector<std::string>;

struct Columns {
  std::size_t eco = 0;
  std::size_t name = 1;
  std::size_t pgn = 2;
};

std::unexpected<Error> invalid(std::string message) {
  return refuse(ErrorCode::invalid_file, std::move(message));
}

/// A spreadsheet may put a field in quotes, and then doubles those inside it.
std::string unquoted(std::string_view field) {
  if (field.size() < 2 || field.front() != '"' || field.back() != '"') return std::string(field);
  std::string text;
  for (std::size_t i = 1; i + 1 < field.size(); ++i) {
    text += field[i];
    if (field[i] == '"' && field[i + 1] == '"') ++i;
  }
  return text;
}

Row fields_of(std::string_view line) {
  Row row;
  for (const auto field : split(line, '\t')) {
    row.emplace_back(trim(to_clean_utf8(unquoted(trim(field)))));
  }
  return row;
}

std::optional<Columns> as_header(const Row& row) {
  const auto column = [&row](std::string_view title) {
    const auto is_it = [title](const auto& field) { return equal_ignoring_case(field, title); };
    return static_cast<std::size_t>(std::ranges::find_if(row, is_it) - row.begin());
  };
  const Columns columns{column("eco"), column("name"), column("pgn")};
  if (std::max({columns.eco, columns.name, columns.pgn}) == row.size()) return std::nullopt;
  return columns;
}

bool is_eco_code(std::string_view code) {
  return code.size() == 3 && code[0] >= 'A' && code[0] <= 'E' &&
         code.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

Result<Position> end_of_line(std::string_view moves) {
  static const Position start = *parse_fen(start_fen);
  Position position = start;
  for (std::string_view word : words(moves)) {
    const auto digits = word.find_first_not_of("0123456789");
    if (digits != std::string_view::npos && word[digits] == '.') {
      word.remove_prefix(std::min(word.find_first_not_of('.', digits), word.size()));
    }
    if (word.empty() || word == "*") continue;
    const auto move = parse_move(position, word);
    if (!move) {
      return invalid("move " + std::to_string(position.move_number()) + " of " +
                     std::string(name(position.turn())) + ": " + move.error().message);
    }
    position = position.after(*move);
  }
  if (position == start) return invalid("the column pgn has no moves");
  return position;
}

Result<std::pair<std::uint64_t, Opening>> read_row(const Row& row, const Columns& columns) {
  if (row.size() <= std::max({columns.eco, columns.name, columns.pgn})) {
    return invalid("expected the columns eco, name and pgn, with tabs between them");
  }
  const Opening opening{row[columns.eco], row[columns.name]};
  if (!is_eco_code(opening.eco)) {
    return invalid(quote(opening.eco) + " is not an ECO code, from A00 to E99");
  }
  if (opening.name.empty()) return invalid("the name is empty");
  TRY_ASSIGN(const auto position, end_of_line(row[columns.pgn]));
  return std::pair{polyglot_key(position), opening};
}

Result<std::vector<std::string>> files_at(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return std::vector{path};
  std::vector<std::string> files;
  for (std::filesystem::directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (!hidden && entry->path().extension() == ".tsv") files.push_back(entry->path().string());
  }
  if (error) return invalid("cannot read " + path + ": " + error.message());
  if (files.empty()) return invalid("the folder " + path + " has no .tsv file");
  std::ranges::sort(files);
  return files;
}

}  // namespace

Result<OpeningNames> OpeningNames::read(std::istream& stream, const std::string& name) {
  OpeningNames names;
  Columns columns;
  for (PgnInput input(stream); !input.at_end();) {
    const std::uint64_t number = input.line();
    std::string line;
    while (!input.at_end() && !line.ends_with('\n')) {
      if (input.offset() == max_file_bytes) {
        return refuse(ErrorCode::too_large, name + " is over 64 MiB, the limit for opening names");
      }
      line += input.take();
    }
    if (trim(line).empty() || trim(line).starts_with('#')) continue;
    const Row row = fields_of(line);
    // A header may come again, where files were joined.
    if (const auto header = as_header(row)) {
      columns = *header;
      continue;
    }
    auto named = read_row(row, columns);
    if (!named) return invalid(name + ":" + std::to_string(number) + ": " + named.error().message);
    names.by_key_.insert(std::move(*named));
  }
  if (stream.bad()) return invalid("cannot read " + name + " to its end");
  if (names.empty()) return invalid(name + " names no opening");
  return names;
}

Result<OpeningNames> OpeningNames::load(const std::vector<std::string>& paths, Decoder decode) {
  OpeningNames all;
  for (const std::string& path : paths) {
    TRY_ASSIGN(const auto files, files_at(path));
    for (const std::string& file : files) {
      TRY_ASSIGN(auto stream, open_input_file(file));
      std::unique_ptr<std::istream> text = std::make_unique<std::ifstream>(std::move(stream));
      if (decode != nullptr) text = decode(std::move(text));
      auto names = read(*text, file);
      if (!names) return names;
      all.by_key_.merge(names->by_key_);
    }
  }
  return all;
}

}  // namespace sixfold::chess
