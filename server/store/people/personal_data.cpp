#include "server/people_store/personal_data.hpp"

#include "server/people_store/accounts.hpp"
#include "server/people_store/community.hpp"
#include "server/people_store/results.hpp"

namespace sixfold::server::sql {
namespace {

using namespace std::string_literals;

/// Selects the tables with an event that names the account $1. It is written as its index is.
constexpr const char* tables_naming = R"(
  select distinct table_id from events
  where strpos(body::text, '"name":') > 0 and accounts_named(body) @> array[$1::text])";

}  // namespace

std::optional<Json> export_account(Database& database, const std::string& account_id) {
  const auto games = history(database, {.account_id = account_id, .viewer_id = account_id});
  return first_field(database.run(
      R"(
    select json_build_object(
      'account', account_json($1), 'created_at', millis(created_at),
      'logins', array(
        select json_build_object('id', id, 'created_at', millis(created_at))
        from sessions where account_id = $1 order by created_at),
      'tokens', $2::json, 'games', $3::json, 'relations', $4::json, 'groups', $5::json,
      'ratings', array(
        select json_build_object(
          'rules', rules, 'speed', speed, 'rating', rating, 'deviation', deviation,
          'volatility', volatility, 'games', games, 'rated_at', millis(rated_at))
        from ratings where account_id = $1 order by rules, speed),
      'chat', array(
        select json_build_object('id', id, 'room', room, 'text', text, 'at', millis(said_at))
        from chat_lines where author_id = $1 order by id),
      'reports', array(
        select json_build_object(
          'id', id, 'account', account_id, 'reason', reason, 'table', table_id,
          'at', millis(created_at))
        from reports where reporter_id = $1 order by created_at),
      'tables', array()"s +
          tables_naming + ")) from accounts where id = $1",
      {account_id, api_tokens(database, account_id), results_of(games),
       relations(database, account_id), groups_of(database, account_id)}));
}

void delete_account(Database& database, const std::string& account_id) {
  // The rest goes by cascade. An id is letters and digits, so it stands for itself in a pattern.
  database.run(R"(
    with deleted as (delete from accounts where id = $1)
    update events
    set body = regexp_replace(body::text, '\{"id":"' || $1 || '","name":"[^"]*"[^}]*\}',
                              account_json(null)::text, 'g')::json,
        cause = case when not starts_with(cause, $1 || ':') then cause end
    where table_id in ()"s +
                   tables_naming + R"()
      and (strpos(body::text, $1) > 0 or starts_with(cause, $1 || ':')))",
               {account_id});
}

}  // namespace sixfold::server::sql
