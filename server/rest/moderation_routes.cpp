#include "server/moderation/moderation.hpp"
#include "server/rest/bodies.hpp"
#include "server/rest/routes.hpp"

namespace sixfold::server::rest {
namespace {

struct RelationRequest {
  RelationKind kind = RelationKind::mute;
};
BOOST_DESCRIBE_STRUCT(RelationRequest, (), (kind))

Reply list_relations(const Call& call, Moderation& moderation) {
  return answer_as("relations", moderation.relations(call.caller));
}

Reply set_relation(const Call& call, Moderation& moderation) {
  CO_TRY_ASSIGN(const auto body, read_body<RelationRequest>(call));
  co_return co_await answer(
      moderation.set_relation(call.caller, call.path.at("account"), body.kind));
}

Reply clear_relation(const Call& call, Moderation& moderation) {
  return answer(moderation.clear_relation(call.caller, call.path.at("account")));
}

Reply file_report(const Call& call, Moderation& moderation) {
  CO_TRY_ASSIGN(const auto request, read_body<ReportRequest>(call));
  co_return co_await answer_as("id", moderation.report(call.caller, request), 201);
}

}  // namespace

void add_moderation_routes(Router& router, Moderation& moderation) {
  router.add("GET /api/v1/account/relations", Access::read, list_relations, moderation);
  router.add("PUT /api/v1/account/relations/{account}", Access::chat, set_relation, moderation);
  router.add("DELETE /api/v1/account/relations/{account}", Access::chat, clear_relation,
             moderation);
  router.add("POST /api/v1/reports", Access::chat, file_report, moderation);
}

}  // namespace sixfold::server::rest
