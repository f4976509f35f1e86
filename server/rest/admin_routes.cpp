#include "server/accounts/accounts.hpp"
#include "server/rest/bodies.hpp"
#include "server/rest/routes.hpp"
#include "server/staff/conduct.hpp"
#include "server/staff/roster.hpp"
#include "server/staff/site_changes.hpp"
#include "server/staff/staff.hpp"

namespace sixfold::server::rest {
namespace {

struct RoleRequest {
  Role role = Role::member;
};
BOOST_DESCRIBE_STRUCT(RoleRequest, (), (role))

struct RosterRequest {
  std::string text;
};
BOOST_DESCRIBE_STRUCT(RosterRequest, (), (text))

struct MembersRequest {
  std::vector<std::string> names;
  std::optional<std::string> key;
};
BOOST_DESCRIBE_STRUCT(MembersRequest, (), (names, key))

/// Answers with a page of a listing, whose last parameter is its window.
template <class Function, class... Arguments>
Reply list_page(const Call& call, Staff& staff, Function listing, Arguments... arguments) {
  constexpr int page_size = 50;
  constexpr int last_page = 1'000'000;
  CO_TRY_ASSIGN(const auto page, read_number(call, "page", 1, last_page));
  // One more than the page holds tells whether another follows.
  const staff::Window window{page_size + 1, (page.value_or(1) - 1) * page_size};
  CO_TRY_ASSIGN(const auto rows, co_await staff.read(call.caller, listing, arguments..., window));
  co_return reply_with(boost::json::object{{"rows", to_json(rows | std::views::take(page_size))},
                                           {"more", std::ssize(rows) > page_size}});
}

Reply list_reports(const Call& call, Staff& staff) {
  CO_TRY_ASSIGN(const auto all, call.parameter("all"));
  co_return co_await list_page(call, staff, staff::list_reports, all == "true");
}

Reply list_members(const Call& call, Staff& staff) {
  CO_TRY_ASSIGN(const auto part, call.parameter("name"));
  co_return co_await list_page(call, staff, staff::list_members, part.value_or(""));
}

Result<staff::SanctionKind> read_sanction_kind(const Call& call) {
  return read_choice<staff::SanctionKind>("kind", call.path.at("kind"));
}

Reply impose(const Call& call, Staff& staff) {
  CO_TRY_ASSIGN(const auto kind, read_sanction_kind(call));
  CO_TRY_ASSIGN(const auto sanction, read_body<staff::Sanction>(call));
  co_return co_await answer(
      staff.act(call.caller, staff::impose, call.path.at("player"), kind, sanction));
}

Reply lift(const Call& call, Staff& staff) {
  CO_TRY_ASSIGN(const auto kind, read_sanction_kind(call));
  co_return co_await answer(staff.act(call.caller, staff::lift, call.path.at("player"), kind));
}

Reply set_role(const Call& call, Staff& staff) {
  CO_TRY_ASSIGN(const auto body, read_body<RoleRequest>(call));
  co_return co_await answer(
      staff.act(call.caller, staff::set_role, call.path.at("player"), body.role));
}

Reply claim_site(const Call& call, Staff& staff) {
  CO_TRY_ASSIGN(const auto body, read_body<LinkToken>(call));
  co_return co_await answer(staff.act(call.caller, staff::claim_site, body.token));
}

Reply read_roster(const Call& call, Staff& staff) {
  CO_TRY_ASSIGN(const auto body, read_body<RosterRequest>(call));
  co_return co_await answer_as("people", staff.read(call.caller, staff::read_roster, body.text));
}

Reply add_members(const Call& call, Staff& staff) {
  CO_TRY_ASSIGN(const auto body, read_body<MembersRequest>(call));
  co_return co_await answer_as("logins", staff.add_members(call.caller, body.names, body.key), 201);
}

/// For an act that takes the request's body.
template <class Body, auto Act>
Reply act_with(const Call& call, Staff& staff) {
  CO_TRY_ASSIGN(const auto body, read_body<Body>(call));
  co_return co_await answer(staff.act(call.caller, Act, body));
}

void add_moderators_routes(Router& router, Staff& staff) {
  router.add("GET /api/v1/admin/reports", Access::moderator, list_reports, staff);
  router.add("GET /api/v1/admin/reports/{report}", Access::moderator, [&](const Call& call) {
    return answer(staff.read(call.caller, staff::report_context, call.path.at("report")));
  });
  router.add("POST /api/v1/admin/reports/{report}/close", Access::moderator, [&](const Call& call) {
    return answer(staff.act(call.caller, staff::close_report, call.path.at("report")));
  });
  router.add("DELETE /api/v1/admin/lines/{line}", Access::moderator, [&](const Call& call) {
    return answer(staff.act(call.caller, staff::remove_line, call.path.at("line")));
  });
  router.add("GET /api/v1/admin/sanctions", Access::moderator,
             [&](const Call& call) { return list_page(call, staff, staff::list_sanctions); });
  router.add("PUT /api/v1/admin/sanctions/{player}/{kind}", Access::moderator, impose, staff);
  router.add("DELETE /api/v1/admin/sanctions/{player}/{kind}", Access::moderator, lift, staff);
  router.add("GET /api/v1/admin/members", Access::moderator, list_members, staff);
  router.add("GET /api/v1/admin/online", Access::moderator,
             [&](const Call& call) { return answer(staff.online(call.caller)); });
  router.add("GET /api/v1/admin/tables", Access::moderator,
             [&](const Call& call) { return list_page(call, staff, staff::list_tables); });
  router.add("DELETE /api/v1/admin/tables/{table}", Access::moderator, [&](const Call& call) {
    return answer(staff.act(call.caller, staff::end_table, call.path.at("table")));
  });
  router.add("PUT /api/v1/admin/announcement", Access::moderator,
             act_with<staff::Announcement, staff::announce>, staff);
  router.add("DELETE /api/v1/admin/announcement", Access::moderator, [&](const Call& call) {
    return answer(staff.act(call.caller, staff::clear_announcement));
  });
  router.add("GET /api/v1/admin/nodes", Access::moderator, [&](const Call& call) {
    return answer_as("nodes", staff.read(call.caller, staff::list_nodes));
  });
}

void add_admins_routes(Router& router, Staff& staff) {
  router.add("PUT /api/v1/admin/members/{player}/role", Access::admin, set_role, staff);
  router.add(
      "POST /api/v1/admin/members/{player}/reset-link", Access::admin, [&](const Call& call) {
        return answer(staff.read(call.caller, staff::make_reset_link, call.path.at("player")), 201);
      });
  router.add("POST /api/v1/admin/roster", Access::admin, read_roster, staff);
  router.add("POST /api/v1/admin/members", Access::admin, add_members, staff);
  router.add("PUT /api/v1/admin/site", Access::admin, act_with<SiteChoices, staff::change_site>,
             staff);
  router.add("PUT /api/v1/admin/logo", Access::admin, act_with<staff::Logo, staff::set_logo>,
             staff);
  router.add("DELETE /api/v1/admin/logo", Access::admin, [&](const Call& call) {
    return answer(staff.act(call.caller, staff::set_logo, std::nullopt));
  });
  router.add("GET /api/v1/admin/invitation", Access::admin, [&](const Call& call) {
    return answer_as("code", staff.read(call.caller, staff::invitation_code));
  });
  router.add("POST /api/v1/admin/invitation", Access::admin, [&](const Call& call) {
    return answer_as("code", staff.act(call.caller, staff::renew_invitation_code));
  });
  router.add("GET /api/v1/admin/audit", Access::admin,
             [&](const Call& call) { return list_page(call, staff, staff::list_acts); });
}

}  // namespace

void add_admin_routes(Router& router, Staff& staff) {
  router.add("POST /api/v1/site/claim", Access::login, claim_site, staff);
  add_moderators_routes(router, staff);
  add_admins_routes(router, staff);
}

}  // namespace sixfold::server::rest
