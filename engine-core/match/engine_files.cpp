#include "engine-core/match/engine_files.hpp"

#include "engine-core/base/try.hpp"
#include "engine-core/chess/openings/book.hpp"
#include "engine-core/chess/openings/built_in.hpp"
#include "engine-core/chess/tablebases/tablebases.hpp"
#include "engine-core/eval/chess_network.hpp"

namespace sixfold::match {
namespace {

std::string joined(const std::vector<std::string>& lines, std::string_view between) {
  std::string text;
  for (const std::string& line : lines) text.append(text.empty() ? "" : between).append(line);
  return text;
}

}  // namespace

Result<std::string> use_own_book(EngineConfig& config, bool on) {
  config.own_book = on;
  auto& book = config.settings.chess.book;
  book = !on ? nullptr : config.book_from_file ? config.book_from_file : chess::Book::built_in();
  const bool missing = on && !config.book_from_file && book->empty();
  return std::string(missing ? chess::no_built_in_openings : "");
}

Result<std::string> load_book(EngineConfig& config, const std::string& path) {
  if (path.empty()) {
    config.book_from_file = nullptr;
    return use_own_book(config, config.own_book);
  }
  TRY_ASSIGN(auto book, chess::Book::load(path));
  std::string note = path + " holds " + std::to_string(book.size()) + " book moves";
  config.book_from_file = std::make_shared<const chess::Book>(std::move(book));
  if (!config.own_book) return note + ", which are played while OwnBook is true";
  config.settings.chess.book = config.book_from_file;
  return note;
}

Result<std::string> load_network(EngineConfig& config, const std::string& path) {
  TRY_ASSIGN(const auto network, path.empty() ? nullptr : eval::ChessNetwork::load(path));
  config.settings.chess.network = network;
  return path.empty() ? "" : "the network is " + path;
}

Result<std::string> load_tablebases(EngineConfig& config, const std::string& path) {
  if (path.empty()) {
    config.settings.chess.tablebases = nullptr;
    return "";
  }
  const auto tables =
      std::make_shared<const chess::Tablebases>(chess::Tablebases::split_path(path));
  if (tables->max_pieces() == 0) {
    const std::string causes = joined(tables->problems(), "; ");
    return refuse(ErrorCode::invalid_file,
                  "no Syzygy table can be probed" + (causes.empty() ? "" : ": " + causes));
  }
  config.settings.chess.tablebases = tables;
  return joined(tables->report(), "\n");
}

}  // namespace sixfold::match
