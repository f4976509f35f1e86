#include <iostream>

#include "sixfold/chess/fen.hpp"
#include "sixfold/chess/pgn_reader.hpp"
#include "sixfold/cli/commands.hpp"
#include "sixfold/cli/files.hpp"

namespace sixfold::cli {
namespace {

Result<void> print_games(std::istream& stream, const std::string& source, bool rewrite) {
  chess::PgnReader reader(stream);
  std::uint64_t games = 0;
  std::uint64_t refused = 0;
  while (const auto game = reader.next()) {
    ++games;
    if (*game) {
      std::cout << (rewrite ? to_pgn(**game) : to_fen((*game)->last_position()) + "\n");
    } else {
      ++refused;
      tell(in_file(source, game->error()).message);
    }
  }
  if (stream.bad()) return refuse(ErrorCode::invalid_file, "cannot read all of " + source);
  if (games == 0) tell(source + " holds no games");
  if (refused == 0) return {};
  return refuse(ErrorCode::invalid_file, source + ": refused " + std::to_string(refused) + " of " +
                                             std::to_string(games) + " games");
}

Result<void> pgn(const std::string& path, bool rewrite) {
  if (path == "-") return print_games(std::cin, "standard input", rewrite);
  auto file = open_file(path);
  if (!file) return std::unexpected(file.error());
  return print_games(*file, path, rewrite);
}

}  // namespace

void add_pgn(Command& program) {
  Command command = program.add_command("pgn", "Print the last FEN of each game in a PGN file");
  auto& path = command.make<std::string>();
  auto& rewrite = command.make<bool>();
  command.text("FILE", path, "The file, or - for standard input");
  command.flag("--rewrite", rewrite, "Print the games as clean PGN instead");
  command.on_run([&] { return pgn(path, rewrite); });
}

}  // namespace sixfold::cli
