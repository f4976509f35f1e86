#include "server/accounts/personal_data.hpp"

#include "server/accounts/accounts_sql.hpp"
#include "server/moderation/community.hpp"

namespace sixfold::server::sql {
namespace {

constexpr int lines_per_page = 2000;

}  // namespace

std::optional<Json> export_account(Database& database, const std::string& account_id) {
  return first_field(database.run(
      R"(
    select json_build_object(
      'account', account_json($1), 'created_at', millis(created_at),
      'logins', array(
        select json_build_object('id', id, 'created_at', millis(created_at))
        from sessions where account_id = $1 order by created_at),
      'tokens', $2::json, 'relations', $3::json, 'groups', $4::json,
      'ratings', array(
        select json_build_object(
          'rules', rules, 'speed', speed, 'rating', rating, 'deviation', deviation,
          'volatility', volatility, 'games', games, 'rated_at', millis(rated_at))
        from ratings where account_id = $1 order by rules, speed),
      'reports', array(
        select json_build_object(
          'id', id, 'account', account_id, 'reason', reason, 'table', table_id,
          'at', millis(created_at))
        from reports where reporter_id = $1 order by created_at))
    from accounts where id = $1)",
      {account_id, api_tokens(database, account_id), relations(database, account_id),
       groups_of(database, account_id)}));
}

std::vector<ExportedLine> export_chat(Database& database, const std::string& account_id,
                                      const std::string& after) {
  auto rows = database.run(R"(
    select id, json_build_object('id', id, 'room', room, 'text', text, 'at', millis(said_at))
    from (select * from chat_lines where author_id = $1 and id > $2 order by id limit $3) as page
    order by id)",
                           {account_id, after, std::to_string(lines_per_page)});
  std::vector<ExportedLine> lines;
  lines.reserve(rows.size());
  for (auto& row : rows) lines.push_back({std::move(row[0]), std::move(row[1])});
  return lines;
}

}  // namespace sixfold::server::sql
