#include "server/accounts/one_time_links.hpp"

#include "server/accounts/identity.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::sql {
namespace {

constexpr std::size_t link_token_length = 26;  ///< 130 bits.

OneTimeLink add_link(db::Connection& db, const std::string& page, const db::Field& account_id,
                     const db::Field& password_hash) {
  const std::string token = random_text(link_token_length);
  const char* statement = R"(
    insert into one_time_links values ($1, $2, $3, now() + interval '7 days')
    on conflict (account_id) do update
    set token_digest = $1, password_hash = $3, expires_at = excluded.expires_at
    returning millis(expires_at))";
  return {page + '#' + token,
          db.one<Time>(statement, token_digest(token), account_id, password_hash)};
}

bool has_admin(db::Connection& db) {
  return db.execute("select from accounts where role = 'admin' limit 1") > 0;
}

}  // namespace

std::optional<OneTimeLink> new_first_admin_link(db::Connection& db) {
  if (has_admin(db)) return std::nullopt;
  return add_link(db, "/setup", std::nullopt, std::nullopt);
}

Result<void> use_first_admin_link(db::Connection& db, const std::string& token) {
  if (has_admin(db)) return refuse(ErrorCode::not_found, "this site has its admin already");
  const char* statement = R"(
    delete from one_time_links where account_id is null and exists (
      select from one_time_links
      where token_digest = $1 and account_id is null and expires_at > now()))";
  if (db.execute(statement, token_digest(token)) > 0) return {};
  return refuse(ErrorCode::not_found,
                "this link is not whole, or has expired: restart the server for a new one");
}

OneTimeLink new_reset_link(db::Connection& db, const Member& member) {
  return add_link(db, "/reset", member.account.id, member.password_hash);
}

Result<Member> find_reset_link(db::Connection& db, const std::string& token) {
  const std::string query = "select" + account_columns + R"(, a.password_hash,
      sanctioned(a.id, 'ban')
    from one_time_links l join accounts a on a.id = account_id
    where token_digest = $1 and expires_at > now() and a.password_hash = l.password_hash)";
  if (auto member = db.find<Member>(query, token_digest(token))) return *std::move(member);
  return refuse(ErrorCode::not_found,
                "this link is not whole, has been used or has expired: ask for a new one");
}

}  // namespace sixfold::server::sql
