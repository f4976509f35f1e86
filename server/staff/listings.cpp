#include "server/staff/listings.hpp"

#include "server/accounts/accounts_sql.hpp"

namespace sixfold::server::staff {
namespace {

const std::string select_accounts = R"(
  select id, name, password_hash is null, bot, role, millis(created_at),
    (select millis(max(used_at)) from sessions where account_id = a.id),
    sanctioned(id, 'ban'), sanctioned(id, 'mute')
  from )";
const std::string staff_first = R"( order by role = 'member', role, lower(name collate "C"), id )";

}  // namespace

Listing<TableRow> list_tables(db::Connection& db, const Actor& actor, Window window) {
  TRY(actor.require(Role::moderator));
  const char* query = R"(
    select t.id, t.status, summary ->> 'rules', n.name, millis(t.created_at), live.last_seq, (
      select string_agg(coalesce(seat #>> '{occupant,account,name}', 'AI'), ', ')
      from json_array_elements(summary -> 'seats') as seat
      where seat #>> '{occupant,kind}' is not null)
    from live_tables live join tables t using (id) left join lobby l on l.table_id = t.id
      left join nodes n on n.id::text = live.owner and not n.ended
    where live.tail is not null order by t.created_at, t.id limit $1 offset $2)";
  return db.query<TableRow>(query, window.limit, window.offset);
}

Listing<NodeRow> list_nodes(db::Connection& db, const Actor& actor) {
  TRY(actor.require(Role::moderator));
  return db.query<NodeRow>(R"(
    select id, name, version, millis(started_at), millis(renewed_at + lease),
      case when renewed_at + lease > now() then 'up' else 'silent' end,
      (select count(*) from live_tables where owner = n.id::text and tail is not null)
    from nodes n where not ended order by id)");
}

Listing<SanctionRow> list_sanctions(db::Connection& db, const Actor& actor, Window window) {
  TRY(actor.require(Role::moderator));
  const char* query = R"(
    select a.id, a.name, kind, millis(s.created_at), millis(s.ends_at), reason
    from sanctions s join accounts a on a.id = s.account_id
    where sanctioned(a.id, kind) order by s.created_at limit $1 offset $2)";
  return db.query<SanctionRow>(query, window.limit, window.offset);
}

Listing<ReportRow> list_reports(db::Connection& db, const Actor& actor, bool closed_too,
                                Window window) {
  TRY(actor.require(Role::moderator));
  // Nobody learns in the browser who has reported them.
  const char* query = R"(
    select r.id, millis(r.created_at), millis(r.closed_at), r.reporter_id, a.id, a.name,
      r.table_id, r.line_text, r.reason
    from reports r join accounts a on a.id = r.account_id
    where ($1 or r.closed_at is null) and a.id is distinct from $4
    order by case when $1 and $2::integer is not null then r.created_at end desc, r.created_at
    limit $2 offset $3)";
  return db.query<ReportRow>(query, closed_too, window.limit, window.offset, actor.id);
}

Listing<MemberRow> list_members(db::Connection& db, const Actor& actor, const std::string& part,
                                Window window) {
  TRY(actor.require(Role::moderator));
  const std::string page = R"((
    select * from accounts where password_hash is not null and strpos(lower(name), lower($1)) > 0)" +
                           staff_first + "limit $2 offset $3) as a";
  return db.query<MemberRow>(select_accounts + page + staff_first, part, window.limit,
                             window.offset);
}

Listing<MemberRow> list_accounts(db::Connection& db, const Actor& actor,
                                 const std::vector<std::string>& ids) {
  TRY(actor.require(Role::moderator));
  return db.query<MemberRow>(select_accounts + "accounts a where id = any($1)" + staff_first, ids);
}

Listing<AuditRow> list_acts(db::Connection& db, const Actor& actor, Window window) {
  TRY(actor.require(Role::admin));
  const char* query = R"(
    select l.id, millis(at), case when not command_line then coalesce(actor.name, $3) end, act,
      a.id, a.name, detail
    from audit_log l left join accounts actor on actor.id = actor_id
      left join accounts a on a.id = account_id
    order by l.id desc limit $1 offset $2)";
  return db.query<AuditRow>(query, window.limit, window.offset, deleted_account().name);
}

Result<ReportContext> report_context(db::Connection& db, const Actor& actor,
                                     const std::string& id) {
  TRY(actor.require(Role::moderator));
  struct Report {
    std::string account_id;
    std::optional<Account> reporter;
    int reports;
    std::optional<std::int64_t> line;
    Field room;
    std::string filed_at;
  };
  const std::string find_report = "select account_id," + sql::account_columns + R"(,
      (select count(*) from reports where account_id = r.account_id), line_id,
      coalesce(line_room, 'players:' || table_id), r.created_at
    from reports r left join accounts a on a.id = reporter_id
    where r.id = $1 and account_id is distinct from $2)";
  const auto report = db.find<Report>(find_report, id, actor.id);
  if (!report) return no_such("report");
  TRY_ASSIGN(const auto accounts, list_accounts(db, actor, {report->account_id}));
  if (accounts.empty()) return no_such("report");
  const std::string around = select_lines(R"(
    where id in (
      (select id from chat_lines where room = $1 and coalesce(id <= $2, said_at <= $3)
       order by id desc limit 8)
      union all (select id from chat_lines where room = $1 and id > $2 order by id limit 4)))");
  return ReportContext{accounts.front(), report->reporter, report->reports, report->line,
                       db.query<ChatLine>(around, report->room, report->line, report->filed_at)};
}

}  // namespace sixfold::server::staff
