#include "server/accounts/account_export.hpp"

#include "server/accounts/account_changes_sql.hpp"
#include "server/accounts/personal_data.hpp"
#include "server/ratings/results.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t games_at_once = 200;

/// Adds to the array that `text` ends in.
void add_item(std::string& text, const std::string& item) {
  text.append(text.back() == '[' ? "" : ",").append(item);
}

}  // namespace

asio::awaitable<std::string> account_export(Reader& reader, std::string account_id) {
  std::string text = found(co_await ask(reader, sql::export_account, account_id), "account");
  text.pop_back();  // The closing brace.

  text += R"(,"games":[)";
  sql::HistoryQuery query{
      .account_id = account_id, .viewer_id = account_id, .limit = games_at_once};
  for (;;) {
    const auto games = co_await ask(reader, sql::history, query);
    if (games.empty()) break;
    for (const sql::PastGame& game : games) add_item(text, game.result);
    query.before = games.back().cursor;
  }

  text += R"(],"chat":[)";
  for (std::string after = "0";;) {
    const auto lines = co_await ask(reader, sql::export_chat, account_id, after);
    if (lines.empty()) break;
    for (const sql::ExportedLine& each : lines) add_item(text, each.line);
    after = lines.back().id;
  }

  text += R"(],"tables":[)";
  const auto naming = +[](Database& db, std::string id) { return sql::tables_naming(db, id); };
  const auto tables = co_await ask(reader, naming, account_id);
  for (const sql::NamingTable& table : tables) add_item(text, '"' + table.id + '"');
  text += "]}";
  co_return text;
}

}  // namespace sixfold::server
