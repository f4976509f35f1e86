#include "server/groups/groups.hpp"
#include "server/rest/bodies.hpp"
#include "server/rest/routes.hpp"

namespace sixfold::server::rest {
namespace {

Reply list_groups(const Call& call, Groups& groups) {
  return answer_as("groups", groups.hosted(call.caller));
}

Reply create_group(const Call& call, Groups& groups) {
  CO_TRY_ASSIGN(const auto request, read_body<GroupRequest>(call));
  co_return co_await answer(groups.create(call.caller, request), 201);
}

Reply get_group(const Call& call, Groups& groups) {
  return answer(groups.find(call.path.at("group")));
}

Reply delete_group(const Call& call, Groups& groups) {
  return answer(groups.remove(call.caller, call.path.at("group")));
}

Reply link_table(const Call& call, Groups& groups) {
  return answer(groups.link(call.caller, call.path.at("group"), call.path.at("table")));
}

Reply unlink_table(const Call& call, Groups& groups) {
  CO_TRY_ASSIGN(const auto points, call.parameter("points"));
  if (points && points != "keep" && points != "drop") {
    co_return refuse(ErrorCode::malformed_message, "'points' must be keep or drop");
  }
  co_return co_await answer(
      groups.unlink(call.caller, call.path.at("group"), call.path.at("table"), points != "drop"));
}

}  // namespace

void add_group_routes(Router& router, Groups& groups) {
  router.add("GET /api/v1/account/groups", Access::read, list_groups, groups);
  router.add("POST /api/v1/groups", Access::play, create_group, groups);
  router.add("GET /api/v1/groups/{group}", Access::open, get_group, groups);
  router.add("DELETE /api/v1/groups/{group}", Access::play, delete_group, groups);
  router.add("PUT /api/v1/groups/{group}/tables/{table}", Access::play, link_table, groups);
  router.add("DELETE /api/v1/groups/{group}/tables/{table}", Access::play, unlink_table, groups);
}

}  // namespace sixfold::server::rest
