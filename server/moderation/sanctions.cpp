#include "server/moderation/sanctions.hpp"

namespace sixfold::server::sql {

void impose(db::Connection& db, const Sanction& sanction) {
  const char* statement = R"(
    insert into sanctions (account_id, kind, reason, ends_at)
    values ($1, $2, $3, now() + make_interval(mins => $4))
    on conflict (account_id, kind) do update
    set reason = excluded.reason, created_at = excluded.created_at, ends_at = excluded.ends_at)";
  db.execute(statement, sanction.account_id, sanction.kind, sanction.reason, sanction.minutes);
}

bool lift(db::Connection& db, const std::string& account_id, const std::string& kind) {
  return db.execute(
             "delete from sanctions where account_id = $1 and kind = $2 and sanctioned($1, $2)",
             account_id, kind) > 0;
}

bool close_report(db::Connection& db, const std::string& id) {
  return db.execute("update reports set closed_at = now() where id = $1 and closed_at is null",
                    id) > 0;
}

}  // namespace sixfold::server::sql
