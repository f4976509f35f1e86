#include "server/moderation/sanctions.hpp"

#include "server/accounts/accounts_sql.hpp"
#include "server/app/admin/orders.hpp"

namespace sixfold::server::sql {

void impose(Database& database, const Sanction& sanction) {
  const auto minutes = sanction.minutes.transform([](int each) { return std::to_string(each); });
  database.run("begin");
  database.run(R"(
    insert into sanctions (account_id, kind, reason, ends_at)
    values ($1, $2, $3, now() + make_interval(mins => $4))
    on conflict (account_id, kind) do update
    set reason = excluded.reason, created_at = excluded.created_at, ends_at = excluded.ends_at)",
               {sanction.account_id, sanction.kind, sanction.reason, minutes});
  if (sanction.kind == "ban") add_order(database, "end-sessions", sanction.account_id);
  database.run("commit");
}

bool lift(Database& database, const std::string& account_id, const std::string& kind) {
  const auto rows = database.run(R"(
    delete from sanctions where account_id = $1 and kind = $2 and sanctioned($1, $2)
    returning kind)",
                                 {account_id, kind});
  return !rows.empty();
}

bool close_report(Database& database, const std::string& id) {
  const auto rows = database.run(
      "update reports set closed_at = now() where id = $1 and closed_at is null returning id",
      {id});
  return !rows.empty();
}

void reset_password(Database& database, const std::string& account_id, const std::string& hash) {
  database.run("begin");
  database.run("update accounts set password_hash = $2 where id = $1", {account_id, hash});
  end_sessions(database, account_id, std::nullopt);
  add_order(database, "end-sessions", account_id);
  database.run("commit");
}

}  // namespace sixfold::server::sql
