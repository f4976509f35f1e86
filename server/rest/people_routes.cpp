#include "server/people/people.hpp"
#include "server/push/push.hpp"
#include "server/ratings/progress.hpp"
#include "server/rest/bodies.hpp"
#include "server/rest/routes.hpp"

namespace sixfold::server::rest {
namespace {

Reply find_players(const Call& call, People& people) {
  CO_TRY_ASSIGN(const auto part, call.parameter("name"));
  co_return co_await answer_as("players", people.find(call.caller, part.value_or("")));
}

Reply subscribe(const Call& call, Push& push) {
  CO_TRY_ASSIGN(const auto subscription, read_body<PushSubscription>(call));
  // Push services want an HTTPS address as the contact.
  std::string site = site_of(call.request);
  if (!call.request.secure) site.insert(site.find(':'), "s");
  co_return co_await answer(push.subscribe(call.caller, subscription, site));
}

}  // namespace

void add_people_routes(Router& router, People& people, Progress& progress, Push& push) {
  router.add("GET /api/v1/players", Access::anyone, find_players, people);
  router.add("GET /api/v1/players/{player}/ladders", Access::open, [&](const Call& call) {
    return answer_as("ladders", progress.ladders(call.caller, call.path.at("player")));
  });
  router.add("GET /api/v1/players/{player}/ratings", Access::open, [&](const Call& call) {
    return answer_as("series", progress.history(call.caller, call.path.at("player")));
  });
  router.add("GET /api/v1/account/follows", Access::read,
             [&](const Call& call) { return answer_as("players", people.followed(call.caller)); });
  router.add("PUT /api/v1/account/follows/{player}", Access::chat, [&](const Call& call) {
    return answer(people.follow(call.caller, call.path.at("player")));
  });
  router.add("DELETE /api/v1/account/follows/{player}", Access::chat, [&](const Call& call) {
    return answer(people.unfollow(call.caller, call.path.at("player")));
  });
  router.add("GET /api/v1/account/push", Access::login,
             [&](const Call& /*call*/) { return answer_as("key", push.public_key()); });
  router.add("PUT /api/v1/account/push", Access::login, subscribe, push);
  router.add("DELETE /api/v1/account/push", Access::login,
             [&](const Call& call) { return answer(push.unsubscribe(call.caller)); });
}

}  // namespace sixfold::server::rest
