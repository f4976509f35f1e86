#pragma once

#include <functional>
#include <istream>

#include "engine-core/puzzle/puzzle.hpp"
#include "server/db/connection.hpp"
#include "server/lobby/table_list.hpp"

// The puzzles that a site has: those that come with the program, those that its operator imports,
// and its players' own.
namespace sixfold::server::puzzles {

struct StoredPuzzle {
  std::string id;
  game::Family game = game::Family::chess;
  puzzle::Puzzle puzzle;
  db::Field table;  ///< Of a player's own.
};

/// A player's own puzzle is found only for them.
std::optional<StoredPuzzle> find(db::Connection& db, const std::string& id,
                                 const std::string& account_id);

struct Origin {
  bool shipped = false;
  db::Field owner_id;
  db::Field table;
};

/// Gives how many were new. The puzzles have been `checked`.
std::size_t add(db::Connection& db, std::span<const puzzle::Puzzle> puzzles, const Origin& origin);

/// Adds the program's own, unless the database has them.
void add_shipped(db::Connection& db);

struct Imported {
  std::size_t added = 0;
  std::size_t known = 0;
  std::size_t refused = 0;
};

using OnRefusal = std::function<void(std::size_t line, const std::string& cause)>;

/// Adds a file's puzzles in batches, each of which stays whatever becomes of the rest. Refuses the
/// file if its first 100 lines give none. `text` must be UTF-8.
Result<Imported> import(db::Connection& db, std::istream& text, const Origin& origin,
                        const OnRefusal& on_refusal);

}  // namespace sixfold::server::puzzles
