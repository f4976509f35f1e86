#include "server/puzzles/collection.hpp"

#include <future>
#include <spanstream>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/puzzle/puzzle_file.hpp"
#include "engine-core/puzzle/shipped.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::puzzles {
namespace {

using puzzle::spaced;

constexpr std::size_t batch_size = 5000;
constexpr std::size_t hopeless_after = 100;

std::vector<std::string> unspaced(std::string_view text) {
  const auto parts = words(text);
  return {parts.begin(), parts.end()};
}

}  // namespace

std::optional<StoredPuzzle> find(db::Connection& db, const std::string& id,
                                 const std::string& account_id) {
  struct Row {
    game::Family game;
    std::string rules, sides, position, moves;
    int rating;
    std::string themes, source;
    db::Field table;
  };
  const char* query = R"(
    select game, rules, sides, position, moves, rating, themes, source, table_id from puzzles
    where id = $1 and coalesce(owner_id, $2) = $2)";
  return db.find<Row>(query, id, account_id).transform([&](const Row& row) {
    return StoredPuzzle{id,
                        row.game,
                        {row.rules, row.sides, row.position, unspaced(row.moves), row.rating,
                         unspaced(row.themes), row.source},
                        row.table};
  });
}

std::size_t add(db::Connection& db, std::span<const puzzle::Puzzle> puzzles, const Origin& origin) {
  using puzzle::Puzzle;
  const auto each = [puzzles](auto part) { return puzzles | std::views::transform(part); };
  const auto id = [&](const Puzzle& puzzle) {
    const std::string common = id_of(puzzle);
    return origin.owner_id ? digest_text(*origin.owner_id + common, common.size()) : common;
  };
  const auto family = [](const Puzzle& puzzle) {
    return puzzle.rules.starts_with("chess") ? game::Family::chess : game::Family::cube;
  };
  const char* statement = R"(
    with added as (
      insert into puzzles
      select *, $10::boolean, $11::text, $12::text from unnest(
        $1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::integer[],
        $8::text[], $9::text[])
      on conflict do nothing returning game, themes, owner_id
    ), counted as (
      insert into puzzle_themes as t
      select game, theme, count(*) from added, unnest(string_to_array(themes, ' ')) as theme
      where owner_id is null group by game, theme order by game, theme
      on conflict (game, theme) do update set puzzles = t.puzzles + excluded.puzzles
    )
    select count(*) from added)";
  return db.one<std::size_t>(
      statement, each(id), each(family), each(&Puzzle::rules), each(&Puzzle::sides),
      each(&Puzzle::position), each([](const Puzzle& puzzle) { return spaced(puzzle.moves); }),
      each(&Puzzle::rating), each([](const Puzzle& puzzle) { return spaced(puzzle.themes); }),
      each(&Puzzle::source), origin.shipped, origin.owner_id, origin.table);
}

void add_shipped(db::Connection& db) {
  for (const std::string_view file : puzzle::shipped_files()) {
    db::Transaction transaction(db);
    // Another node that is adding them holds this up until it has.
    const char* claim = "insert into puzzle_sets values ($1) on conflict do nothing";
    if (db.execute(claim, digest_text(file, 32)) == 0) continue;
    std::ispanstream text(file);
    import(db, text, {.shipped = true}, [](std::size_t /*line*/, const std::string& cause) {
      throw std::logic_error("a shipped puzzle is broken: " + cause);
    }).value();
    transaction.commit();
  }
}

Result<Imported> import(db::Connection& db, std::istream& text, const Origin& origin,
                        const OnRefusal& on_refusal) {
  TRY_ASSIGN(auto reader, puzzle::PuzzleReader::open(text));
  Imported imported;
  std::size_t good = 0;
  std::vector<puzzle::Puzzle> batch;
  // The database takes one batch while the next is read and checked.
  std::future<std::size_t> adding;
  const auto pass_on = [&] {
    if (adding.valid()) imported.added += adding.get();
    if (batch.empty()) return;
    adding = std::async(std::launch::async,
                        [&, full = std::exchange(batch, {})] { return add(db, full, origin); });
  };
  while (auto read = reader.next()) {
    if (*read) {
      ++good;
      batch.push_back(**std::move(read));
      if (batch.size() == batch_size) pass_on();
      continue;
    }
    on_refusal(reader.line(), read->error().message);
    if (++imported.refused == hopeless_after && good == 0) break;
  }
  pass_on();
  pass_on();
  if (good == 0) return refuse(ErrorCode::invalid_file, "there is no puzzle in it");
  imported.known = good - imported.added;
  return imported;
}

}  // namespace sixfold::server::puzzles
