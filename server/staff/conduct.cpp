#include "server/staff/conduct.hpp"

#include "engine-core/base/text.hpp"
#include "server/accounts/accounts_sql.hpp"

namespace sixfold::server::staff {
namespace {

std::string name_of(SanctionKind kind) { return boost::describe::enum_to_string(kind, ""); }

/// Such as "for 12 h".
std::string duration_text(std::optional<int> minutes) {
  constexpr int hour = 60;
  constexpr int day = 24 * hour;
  if (!minutes) return "for good";
  if (*minutes % day == 0) return std::format("for {} d", *minutes / day);
  if (*minutes % hour == 0) return std::format("for {} h", *minutes / hour);
  return std::format("for {} min", *minutes);
}

}  // namespace

Result<std::string> find_subject(db::Connection& db, const Actor& actor,
                                 const std::string& player) {
  TRY(actor.require(Role::moderator));
  auto id = sql::find_player(db, player);
  if (!id) {
    return refuse(ErrorCode::not_found, "no account has the name or id " + quote(player) +
                                            " (a guest is known by id only)");
  }
  if (actor.id && db.find<Role>("select role from accounts where id = $1", *id) >= actor.role) {
    return refuse(ErrorCode::forbidden, "that account's role is as high as yours, or higher");
  }
  return id;
}

Result<void> impose(db::Connection& db, const Actor& actor, const std::string& player,
                    SanctionKind kind, const Sanction& sanction) {
  TRY_ASSIGN(const std::string id, find_subject(db, actor, player));
  const char* statement = R"(
    insert into sanctions (account_id, kind, reason, ends_at)
    values ($1, $2, coalesce($3, ''), now() + make_interval(mins => $4))
    on conflict (account_id, kind) do update
    set reason = excluded.reason, created_at = excluded.created_at, ends_at = excluded.ends_at)";
  Act act(db, actor);
  db.execute(statement, id, kind, sanction.reason, sanction.minutes);
  if (kind == SanctionKind::ban) act.order("end-sessions", id);
  act.order("hide-lines", id);
  return act.done(
      name_of(kind), id,
      duration_text(sanction.minutes) + (sanction.reason ? ": " + *sanction.reason : ""));
}

Result<void> lift(db::Connection& db, const Actor& actor, const std::string& player,
                  SanctionKind kind) {
  TRY_ASSIGN(const std::string id, find_subject(db, actor, player));
  Act act(db, actor);
  const char* statement =
      "delete from sanctions where account_id = $1 and kind = $2 and sanctioned($1, $2)";
  if (db.execute(statement, id, kind) == 0) {
    return refuse(ErrorCode::not_found,
                  player + " is not " + (kind == SanctionKind::ban ? "banned" : "muted"));
  }
  return act.done("un" + name_of(kind), id);
}

Result<void> close_report(db::Connection& db, const Actor& actor, const std::string& id) {
  TRY(actor.require(Role::moderator));
  Act act(db, actor);
  const char* statement = R"(
    update reports set closed_at = now()
    where id = $1 and closed_at is null and account_id is distinct from $2 returning account_id)";
  const auto account_id = db.find<std::string>(statement, id, actor.id);
  if (!account_id) return refuse(ErrorCode::not_found, "there is no open report " + quote(id));
  if (actor.role < Role::admin) TRY(find_subject(db, actor, *account_id));
  return act.done("close-report", account_id, id);
}

Result<void> remove_line(db::Connection& db, const Actor& actor, const std::string& id) {
  TRY(actor.require(Role::moderator));
  Act act(db, actor);
  const auto line = db.find<std::pair<std::string, std::string>>(
      "delete from chat_lines where id = $1 returning author_id, text", parse_int(id));
  if (!line) return refuse(ErrorCode::not_found, "there is no line of chat " + quote(id));
  const auto& [author_id, text] = *line;
  if (author_id != actor.id) TRY(find_subject(db, actor, author_id));
  act.order("hide-lines", author_id + ' ' + id);
  return act.done("remove-line", author_id, text);
}

Result<void> end_table(db::Connection& db, const Actor& actor, const std::string& id) {
  TRY(actor.require(Role::moderator));
  const auto live =
      db.find<bool>("select status in ('waiting', 'playing') from tables where id = $1", id);
  if (!live) return refuse(ErrorCode::not_found, "there is no table " + quote(id));
  if (!*live) return refuse(ErrorCode::game_over, "the table " + id + " is over already");
  const char* has_sat = "select from participants where table_id = $1 and account_id = $2";
  if (db.execute(has_sat, id, actor.id) > 0) {
    return refuse(ErrorCode::forbidden, "you play at that table: ask another moderator");
  }
  Act act(db, actor);
  act.order("end-table", id);
  return act.done("end-table", std::nullopt, id);
}

Result<void> announce(db::Connection& db, const Actor& actor, const Announcement& announcement) {
  TRY(actor.require(Role::moderator));
  const auto& [text, minutes] = announcement;
  Act act(db, actor);
  db.execute("update announcement set text = $1, ends_at = now() + make_interval(mins => $2)", text,
             minutes);
  return act.done("announce", std::nullopt, duration_text(minutes) + ": " + text);
}

Result<void> clear_announcement(db::Connection& db, const Actor& actor) {
  TRY(actor.require(Role::moderator));
  Act act(db, actor);
  db.execute("update announcement set text = null");
  return act.done("clear-announcement", std::nullopt);
}

}  // namespace sixfold::server::staff
