#include <iostream>

#include "engine-core/base/try.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/pgn/pgn_reader.hpp"
#include "engine-core/cli/commands.hpp"
#include "engine-core/cli/files.hpp"

namespace sixfold::cli {
namespace {

struct PgnOptions {
  std::string path;
  std::string encoding;
  bool rewrite = false;
};

/// Code pages cannot be told apart for certain, so a guess at one is named.
void tell_encoding(const encoding::DecodedStream& text, const std::string& source, bool given) {
  const std::string& name = text.encoding();
  if (text.damaged()) {
    tell(source + " has bytes that are not " + name + ", shown as \uFFFD; try another --encoding");
  } else if (!given && !name.empty() && !name.starts_with("UTF")) {
    tell(source + " was read as " + name + "; if names look wrong, give its --encoding");
  }
}

Result<void> print_games(encoding::DecodedStream& stream, const std::string& source,
                         const PgnOptions& options) {
  chess::PgnReader reader(stream);
  std::uint64_t games = 0;
  std::uint64_t refused = 0;
  while (const auto game = reader.next()) {
    ++games;
    if (*game) {
      std::cout << (options.rewrite ? to_pgn(**game) : to_fen((*game)->last_position()) + "\n");
    } else {
      ++refused;
      tell(in_file(source, game->error()).message);
    }
  }
  if (stream.bad()) return refuse(ErrorCode::invalid_file, "cannot read all of " + source);
  if (games == 0) return refuse(ErrorCode::invalid_file, source + " holds no games");
  // A FEN has no names.
  if (options.rewrite || refused > 0) tell_encoding(stream, source, !options.encoding.empty());
  if (refused == 0) return {};
  return refuse(ErrorCode::invalid_file, source + ": refused " + std::to_string(refused) + " of " +
                                             std::to_string(games) + " games");
}

Result<void> pgn(const PgnOptions& options) {
  if (options.path == "-") {
    encoding::DecodedStream input(std::make_unique<std::istream>(std::cin.rdbuf()),
                                  options.encoding);
    return print_games(input, "standard input", options);
  }
  TRY_ASSIGN(const auto file, open_file(options.path, options.encoding));
  return print_games(*file, options.path, options);
}

}  // namespace

void add_pgn(Command& program) {
  Command command = program.add_command("pgn", "Print the last FEN of each game in a PGN file");
  auto& options = command.make<PgnOptions>();
  command.text("FILE", options.path, "The file, or - for standard input");
  command.flag("--rewrite", options.rewrite, "Print the games as clean PGN instead");
  const auto read_encoding = [&options](std::string_view name) {
    options.encoding = name;
    return encoding::check_name(options.encoding);
  };
  command.custom("--encoding", "NAME", read_encoding,
                 "Such as windows-1250. The default is to detect it");
  command.on_run([&] { return pgn(options); });
}

}  // namespace sixfold::cli
