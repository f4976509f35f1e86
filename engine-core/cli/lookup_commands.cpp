#include <iostream>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "engine-core/base/encoding/decoded_stream.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/chess960.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/openings/book.hpp"
#include "engine-core/chess/openings/built_in.hpp"
#include "engine-core/chess/openings/names.hpp"
#include "engine-core/chess/tablebases/tablebases.hpp"
#include "engine-core/cli/commands.hpp"
#include "engine-core/cli/game_options.hpp"
#include "engine-core/game/chess_game.hpp"

namespace sixfold::cli {
namespace {

namespace json = boost::json;

struct OpeningOptions {
  GameOptions game{.rules = "chess"};
  std::vector<std::string> moves;
  std::string book;
  std::vector<std::string> names;
};

struct TablebaseOptions {
  std::vector<std::string> folders;
  std::string position;
};

json::object move_report(const chess::Position& position, chess::Move move) {
  return {{"action", to_uci(move, position.variant())}, {"notation", to_san(position, move)}};
}

Result<void> opening(const OpeningOptions& options) {
  using chess::Book;
  using chess::OpeningNames;
  const auto game = start(options.game);
  if (!game) return std::unexpected(game.error());
  TRY(play_all(**game, options.moves));
  TRY_ASSIGN(const auto book, options.book.empty() ? *Book::built_in() : Book::load(options.book));
  TRY_ASSIGN(const auto names, options.names.empty()
                                   ? *OpeningNames::built_in()
                                   : OpeningNames::load(options.names, encoding::decode));
  if ((options.book.empty() && book.empty()) || (options.names.empty() && names.empty())) {
    tell(std::string(chess::no_built_in_openings));
  }

  const chess::History& history = game::chess_history(**game);
  json::array moves;
  for (const auto [move, weight] : book.moves(history.current())) {
    moves.emplace_back(move_report(history.current(), move)).as_object()["weight"] = weight;
  }
  json::object report{{"position", (*game)->position()}, {"opening", nullptr}, {"moves", moves}};
  if (const auto found = names.find(history)) {
    report["opening"] = json::object{{"eco", found->eco}, {"name", found->name}};
  }
  std::cout << json::serialize(report) << '\n';
  return {};
}

Result<void> probe(const chess::Tablebases& tables, const chess::Position& position) {
  const auto fault = [](std::string cause) {
    return refuse(ErrorCode::invalid_setup, "cannot probe the position: " + std::move(cause));
  };
  const chess::History history(position);
  const chess::Board& board = position.board();
  if (history.ending()) return fault("the game is over");
  if (board.rights != board.en_passant()) return fault("no table has castling rights");
  if (const int pieces = chess::count(board.occupied()); pieces > tables.max_pieces()) {
    return fault("it has " + std::to_string(pieces) + " pieces, and the tables go up to " +
                 std::to_string(tables.max_pieces()));
  }

  json::object report{{"wdl", nullptr}, {"dtz", nullptr}, {"moves", json::array()}};
  if (const auto root = tables.best_moves(history)) {
    report["wdl"] = name(root->wdl);
    if (const auto dtz = tables.probe_dtz(position)) report["dtz"] = *dtz;
    for (const chess::Move move : root->moves) {
      report["moves"].as_array().emplace_back(move_report(position, move));
    }
  } else if (const auto wdl = tables.probe_wdl(position)) {
    report["wdl"] = name(*wdl);
  } else {
    return fault("a table that it needs is missing");
  }
  std::cout << json::serialize(report) << '\n';
  return {};
}

Result<void> tablebases(const TablebaseOptions& options) {
  const chess::Tablebases tables(options.folders);
  const bool no_files = tables.inventory().files.empty();
  if (no_files || !options.position.empty()) {
    for (const std::string& problem : tables.problems()) tell(problem);
  }
  if (no_files) return refuse(ErrorCode::invalid_file, "there are no Syzygy tables to use");
  if (!options.position.empty()) {
    return chess::parse_fen(options.position, chess::implied_variant(options.position))
        .and_then(std::bind_front(probe, std::cref(tables)));
  }
  for (const std::string& line : tables.report()) std::cout << line << '\n';
  return {};
}

}  // namespace

void add_opening(Command& program) {
  Command command = program.add_command("opening", "Name a chess opening, and list its book moves");
  auto& options = command.make<OpeningOptions>();
  command.texts("[MOVE]", options.moves, "In SAN or UCI");
  command.text("--position", options.game.position, "The FEN that they start from");
  command.text("--book", options.book, "A Polyglot file, in place of the built-in book");
  command.texts("--names", options.names,
                "Lichess TSV files or folders, in place of the built-in names");
  command.on_run([&] { return opening(options); });
}

void add_tablebases(Command& program) {
  Command command = program.add_command("tablebases", "Report on Syzygy tables, or probe them");
  auto& options = command.make<TablebaseOptions>();
  command.texts("FOLDER", options.folders, "Where the files are");
  command.text("--position", options.position, "Probe this FEN, and print JSON");
  command.on_run([&] { return tablebases(options); });
}

}  // namespace sixfold::cli
