#include "server/staff/members.hpp"

#include <set>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "server/accounts/identity.hpp"
#include "server/runtime/secrets.hpp"
#include "server/staff/conduct.hpp"

namespace sixfold::server::staff {
namespace {

Result<sql::Member> find_registered(db::Connection& db, const Actor& actor,
                                    const std::string& player) {
  TRY(actor.require(Role::admin));
  const auto name = db.find<std::string>(
      "select name from accounts where id = $1 and password_hash is not null", player);
  if (auto member = sql::find_member(db, name.value_or(player))) return *std::move(member);
  return refuse(ErrorCode::not_found, "nobody has registered the name " + quote(player));
}

Result<void> give_role(db::Connection& db, Act& act, const std::string& id, Role role) {
  db.execute("update accounts set role = $2 where id = $1", id, role);
  // Whoever holds a link that resets a member's password is not to get an admin's by it.
  db.execute("delete from one_time_links where account_id = $1 or (account_id is null and $2)", id,
             role == Role::admin);
  // Its pages connect again, and so learn of it.
  act.order("end-sessions", id);
  return act.done("role", id, boost::describe::enum_to_string(role, ""));
}

std::unexpected<Error> taken(const std::string& name) {
  return refuse(ErrorCode::name_taken, quote(name) + " is taken");
}

}  // namespace

Result<void> claim_site(db::Connection& db, const Actor& actor, const std::string& token) {
  Act act(db, actor);
  sql::lock_roles(db);
  TRY(sql::use_first_admin_link(db, token));
  return give_role(db, act, actor.id.value(), Role::admin);
}

Result<void> set_role(db::Connection& db, const Actor& actor, const std::string& player,
                      Role role) {
  TRY_ASSIGN(const sql::Member member, find_registered(db, actor, player));
  const std::string& id = member.account.id;
  Act act(db, actor);
  sql::lock_roles(db);
  if (actor.id && role != Role::admin) TRY(sql::require_other_admin(db, id));
  return give_role(db, act, id, role);
}

Result<OneTimeLink> make_reset_link(db::Connection& db, const Actor& actor,
                                    const std::string& player) {
  TRY_ASSIGN(const sql::Member member, find_registered(db, actor, player));
  TRY(find_subject(db, actor, member.account.id));
  Act act(db, actor);
  OneTimeLink link = sql::new_reset_link(db, member);
  TRY(act.done("reset-link", member.account.id));
  return link;
}

Result<void> set_password(db::Connection& db, const Actor& actor, const std::string& player,
                          const std::string& hash) {
  TRY_ASSIGN(const sql::Member member, find_registered(db, actor, player));
  const std::string& id = member.account.id;
  Act act(db, actor);
  db.execute("update accounts set password_hash = $2 where id = $1", id, hash);
  sql::end_sessions(db, id, std::nullopt);
  act.order("end-sessions", id);
  return act.done("reset-password", id);
}

Result<std::vector<NewLogin>> plan_logins(db::Connection& db, const Actor& actor,
                                          const std::vector<std::string>& names,
                                          const std::string& seed) {
  TRY(actor.require(Role::admin));
  if (names.empty() || names.size() > max_new_members) {
    return refuse(ErrorCode::malformed_message,
                  std::format("give from 1 to {} names at a time", max_new_members));
  }
  std::vector<NewLogin> logins;
  std::set<std::string> seen;
  for (const std::string& name : names) {
    if (const auto fit = check_name(name); !fit) {
      return refuse(fit.error().code, quote(name) + ": " + fit.error().message);
    }
    if (!seen.insert(lower_case(name)).second) {
      return refuse(ErrorCode::name_taken, quote(name) + " is in the list twice");
    }
    const std::string id = digest_text(std::format("id {} {}", name, seed), id_length);
    const auto holder = sql::find_member(db, name);
    if (holder && holder->account.id != id) return taken(name);
    // 50 bits, which a child can copy from a slip of paper.
    std::string password =
        digest_text(std::format("password {} {}", name, seed), 10).insert(5, "-");
    logins.push_back({.name = name, .password = std::move(password), .id = id});
  }
  return logins;
}

Result<void> add_members(db::Connection& db, const Actor& actor,
                         const std::vector<NewLogin>& logins) {
  TRY(actor.require(Role::admin));
  Act act(db, actor);
  for (const NewLogin& login : logins) {
    const char* statement =
        "insert into accounts (id, name, password_hash) values ($1, $2, $3) on conflict do nothing";
    const char* made_before = "select from accounts where id = $1 and name = $2";
    if (db.execute(statement, login.id, login.name, login.hash) > 0) {
      act.log("add-member", login.id);
    } else if (db.execute(made_before, login.id, login.name) == 0) {
      return taken(login.name);
    }
  }
  act.commit();
  return {};
}

}  // namespace sixfold::server::staff
