#include "server/moderation/moderation.hpp"

#include "server/accounts/accounts_sql.hpp"
#include "server/accounts/identity.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

/// Selects the accounts that block $1, or that it blocks.
constexpr const char* blocked_either_way = R"(
  select other_id from relations where account_id = $1 and kind = 'block'
  union select account_id from relations where other_id = $1 and kind = 'block')";

}  // namespace

Awaitable<std::vector<Relation>> Moderation::relations(const Caller& caller) {
  CO_TRY(caller.require(Scope::read));
  const std::string query = "select" + sql::account_columns + R"(, kind
    from relations join accounts a on a.id = other_id
    where account_id = $1 order by lower(a.name), a.id)";
  co_return co_await pool_.query<Relation>(db::Queue::ordered, query, caller.account().id);
}

Awaitable<> Moderation::set_relation(const Caller& caller, std::string other_id,
                                     RelationKind kind) {
  CO_TRY(caller.require(Scope::chat));
  const Account& account = caller.account();
  if (other_id == account.id) {
    co_return refuse(ErrorCode::malformed_message, "you cannot mute or block yourself");
  }
  const char* statement = R"(
    with other as (
      select id from accounts where id = $2 for key share
    ), stored as (
      insert into relations (account_id, other_id, kind) select $1, id, $3 from other
      where (select count(*) from relations where account_id = $1 and other_id <> $2) < $4
      on conflict (account_id, other_id) do update
      set kind = case relations.kind when 'block' then 'block' else excluded.kind end
      returning kind
    )
    select exists (select from stored) from other)";
  CO_TRY_ASSIGN(const auto stored,
                co_await pool_.find<bool>(db::Queue::ordered, statement, account.id, other_id, kind,
                                          max_relations));
  if (!stored) co_return no_such("account");
  if (!*stored) {
    co_return refuse(ErrorCode::limit_reached,
                     std::format("you can mute or block {} accounts at most", max_relations));
  }
  if (kind == RelationKind::block) on_block_(account, other_id);
  co_return Result<void>();
}

Awaitable<> Moderation::clear_relation(const Caller& caller, std::string other_id) {
  CO_TRY(caller.require(Scope::chat));
  CO_TRY(co_await pool_.execute(db::Queue::ordered,
                                "delete from relations where account_id = $1 and other_id = $2",
                                caller.account().id, other_id));
  co_return Result<void>();
}

Awaitable<std::string> Moderation::report(const Caller& caller, ReportRequest request) {
  CO_TRY(caller.require(Scope::chat));
  CO_TRY(reports_by_address_.spend(caller.address, "reports from your address"));
  CO_TRY(reports_by_account_.spend(caller.account().id, "reports from your account"));
  const std::string id = new_id();
  const char* statement = R"(
    with line as (
      select room, text from chat_lines where id = $6 and author_id = $3
    ), missing as (
      select 'account' where not exists (select from accounts where id = $3)
      union all select 'table' where $5::text is not null
        and not exists (select from tables where id = $5)
      union all select 'line' where $6::bigint is not null and not exists (select from line)
    ), stored as (
      insert into reports (
        id, reporter_id, account_id, reason, table_id, line_id, line_room, line_text)
      select $1, $2, $3, $4, $5, $6, (select room from line), (select text from line)
      where not exists (select from missing)
      on conflict do nothing
    )
    select * from missing)";
  CO_TRY_ASSIGN(const auto missing,
                co_await pool_.find<std::string>(db::Queue::accounts, statement, id,
                                                 caller.account().id, request.account,
                                                 request.reason, request.table, request.line));
  if (missing) co_return no_such(*missing);
  log::warning("an account was reported",
               {{"request", caller.request_id}, {"report", id}, {"account", request.account}});
  co_return id;
}

Awaitable<std::set<std::string>> Moderation::blocks_of(std::string account_id) {
  return pool_.run(db::Queue::ordered, [id = std::move(account_id)](db::Connection& db) {
    return std::set<std::string>(std::from_range, db.query<std::string>(blocked_either_way, id));
  });
}

Awaitable<std::vector<Account>> Moderation::invitees(std::vector<std::string> ids,
                                                     std::string inviter_id) {
  const std::string query = "select" + sql::account_columns +
                            "from accounts a where id = any($2) and id not in (" +
                            blocked_either_way + ") order by array_position($2, id)";
  co_return co_await pool_.query<Account>(db::Queue::ordered, query, inviter_id, ids);
}

}  // namespace sixfold::server
