#include "server/previews/previews.hpp"

#include <boost/url/params_view.hpp>
#include <boost/url/parse_query.hpp>

#include "engine-core/base/text.hpp"
#include "engine-core/cube/setup.hpp"
#include "server/previews/board_picture.hpp"
#include "server/puzzles/collection.hpp"
#include "server/settings/site_settings.hpp"
#include "server/tables/game_records.hpp"
#include "server/tables/offered_rules.hpp"

namespace sixfold::server {
namespace {

std::map<std::string, std::string> fields_of(const std::string& query) {
  std::map<std::string, std::string> fields;
  if (const auto parsed = boost::urls::parse_query(query)) {
    for (const auto& field : boost::urls::params_view(parsed->buffer(), {true})) {
      fields.emplace(field.key, field.value);
    }
  }
  return fields;
}

Result<std::string> draw_cube_position(const std::string& text) {
  TRY_ASSIGN(const cube::Layout layout, cube::read_layout(text));
  std::vector<game::PieceView> pieces;
  for (const auto& [cell, stack] : layout.stacks) {
    if (pieces.size() == cube::max_pieces) break;
    if (!stack.empty())
      pieces.emplace_back(cell, stack.back().side(), letter_of(stack.back().type()));
  }
  return previews::board_picture(game::Family::cube, pieces);
}

Result<puzzles::StoredPuzzle> public_puzzle(db::Connection& db, const std::string& id) {
  auto stored = is_client_id(id) ? puzzles::find(db, id, "") : std::nullopt;
  if (!stored) return no_such("puzzle");
  return *std::move(stored);
}

Result<std::string> draw_position(db::Connection& db, std::map<std::string, std::string> fields) {
  if (fields.contains("puzzle")) {
    TRY_ASSIGN(const auto stored, public_puzzle(db, fields["puzzle"]));
    TRY_ASSIGN(const auto game, puzzle::start(stored.puzzle));
    return previews::board_picture(*game);
  }
  if (fields.contains("position")) return draw_cube_position(fields["position"]);
  std::ranges::replace(fields["fen"], '_', ' ');
  std::ranges::replace(fields["moves"], ',', ' ');
  TRY_ASSIGN(auto rules, game::find_rules(fields["rules"].empty() ? "chess" : fields["rules"]));
  TRY_ASSIGN(const auto game, game::start({std::move(rules), fields["fen"]}));
  const auto moves = words(fields["moves"]);
  const int at = std::max(parse_int(fields["at"]).value_or(std::numeric_limits<int>::max()), 0);
  for (const std::string_view move : moves | std::views::take(at)) TRY(game->play(move));
  return previews::board_picture(*game);
}

/// Such as "Ada vs Bob", or "Ada, Bob and 4 AI".
std::string contest_title(const std::vector<std::string>& people, const std::vector<int>& levels) {
  std::vector<std::string> names = people;
  const bool duel = people.size() + levels.size() == 2;
  for (const int level : duel ? levels : std::vector<int>()) {
    names.push_back(std::format("AI level {}", level));
  }
  if (!duel && !levels.empty()) names.push_back(std::format("{} AI", levels.size()));
  std::string title;
  for (const std::string& name : names) {
    title += (title.empty() ? "" : duel ? " vs " : &name == &names.back() ? " and " : ", ") + name;
  }
  return title;
}

}  // namespace

asio::awaitable<std::optional<Preview>> Previews::of_page(const Caller& caller, std::string path,
                                                          std::string query) {
  if (sources_.settings.closed()) co_return std::nullopt;
  const auto parts = split(path, '/');
  if (parts.size() > 2 && (parts[1] == "t" || parts[1] == "e")) {
    const std::string id(parts[2]);
    auto asked = parts[1] == "t" ? of_table(caller, id) : of_tournament(caller, id);
    if (auto found = co_await std::move(asked)) co_return *std::move(found);
  }
  const auto fields = fields_of(query);
  if (path == "/puzzle" && fields.contains("id")) {
    if (auto found = co_await of_puzzle(caller, fields.at("id"))) co_return *std::move(found);
  }
  const bool chess = path == "/analysis" && (fields.contains("fen") || fields.contains("moves"));
  if (chess || (path == "/editor" && fields.contains("position"))) {
    co_return Preview{chess ? "A chess position" : "A position of cube chess",
                      "Open it on the board, and try your own moves.",
                      "/api/v1/board.png?" + query};
  }
  const SiteInfo& site = sources_.settings.info();
  if (site.name == "Sixfold" && !site.welcome) co_return std::nullopt;
  co_return Preview{site.name, site.welcome.value_or("Chess and six-seat cube chess.")};
}

Awaitable<Preview> Previews::of_table(const Caller& caller, TableId id) {
  const std::string picture = "/api/v1/tables/" + id + "/board.png";
  if (const TableSummary* table = sources_.lobby.find(id)) {
    if (!table->listed) co_return no_such("table");
    const std::string rules = title_of(table->rules);
    if (table->status == Status::waiting) {
      const auto open = [](const Seat& seat) { return !seat.occupant && !seat.invited; };
      co_return Preview{table->host.name + "’s table of " + rules,
                        std::ranges::any_of(table->seats, open) ? "Take a seat, or watch."
                                                                : "It is about to begin.",
                        picture};
    }
    std::vector<std::string> people;
    std::vector<int> levels;
    for (const Seat& seat : table->seats) {
      if (seat.person() != nullptr) people.push_back(seat.person()->name);
      if (seat.ai() != nullptr) levels.push_back(seat.ai()->level);
    }
    co_return Preview{contest_title(people, levels), rules + ". Watch it live.", picture};
  }
  if (!is_table_id(id) || !sources_.database_up()) co_return no_such("table");
  CO_TRY(downloads_.count(caller));
  const char* query = R"(
    select rules,
      array(select coalesce(name, $2) from result_seats left join accounts a on a.id = account_id
            where result_id = r.id and ai_level is null order by side),
      array(select ai_level from result_seats
            where result_id = r.id and ai_level is not null order by side)
    from results r where table_id = $1 and listed)";
  using Row = std::tuple<std::string, std::vector<std::string>, std::vector<int>>;
  CO_TRY_ASSIGN(const auto row,
                co_await pool_.find<Row>(db::Queue::accounts, query, id, deleted_account().name));
  if (!row) co_return no_such("table");
  const auto& [rules, people, levels] = *row;
  co_return Preview{contest_title(people, levels), title_of(rules) + ". Replay the game.", picture};
}

Awaitable<Preview> Previews::of_tournament(const Caller& caller, std::string id) {
  if (!is_table_id(id) || !sources_.database_up()) co_return no_such("tournament");
  CO_TRY(downloads_.count(caller));
  const char* query = "select settings ->> 'name' from tournaments where id = $1 and listed";
  CO_TRY_ASSIGN(const auto name, co_await pool_.find<std::string>(db::Queue::accounts, query, id));
  if (!name) co_return no_such("tournament");
  co_return Preview{*name, "A tournament. Enter it, or follow the standings."};
}

Awaitable<Preview> Previews::of_puzzle(const Caller& caller, std::string id) {
  if (!sources_.database_up()) co_return no_such("puzzle");
  CO_TRY(downloads_.count(caller));
  CO_TRY_ASSIGN(const auto stored,
                co_await pool_.run(db::Queue::accounts, std::bind_back(public_puzzle, id)));
  const std::string picture = "/api/v1/board.png?puzzle=" + id;
  if (stored.game != game::Family::chess) {
    co_return Preview{"A puzzle of cube chess", "Find the best move.", picture};
  }
  // The position is the one before the rival's move.
  const std::string solver = stored.puzzle.position.contains(" w ") ? "Black" : "White";
  co_return Preview{"A chess puzzle", "Find the best move for " + solver + ".", picture};
}

Awaitable<std::string> Previews::table_picture(const Caller& caller, TableId id) {
  const auto draw = [](const Table& table) -> Result<std::string> {
    if (!table.settings().listed) return no_such("table");
    return previews::board_picture(table.game());
  };
  return sources_.records.write_all(caller, {std::move(id)}, draw);
}

Awaitable<std::string> Previews::position_picture(const Caller& caller, std::string query) {
  CO_TRY(downloads_.count(caller));
  co_return co_await pool_.run(db::Queue::downloads,
                               std::bind_back(draw_position, fields_of(query)));
}

std::string Previews::title_of(const std::string& rules) const {
  const auto found = find_offered(sources_.rules, split(rules, '/').front());
  return found ? found->title : "Cube chess";
}

}  // namespace sixfold::server
