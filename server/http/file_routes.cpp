#include "server/http/file_routes.hpp"

namespace sixfold::server {
namespace {

Reply list_sets(const Call& /*call*/, const SetFiles& sets) {
  co_return json_response(sets.listing());
}

}  // namespace

void add_file_routes(Router& router, StaticFiles& client, const SetFiles& sets) {
  router.add("GET /api/v1/sets", Access::open, list_sets, sets);
  router.serve_files([&](const net::Request& request) {
    if (auto response = sets.serve(request)) return *std::move(response);
    if (client.empty()) return text_response("The web client is not built: use ./run build.", 404);
    return client.serve(request).value_or(text_response("There is nothing at this address.", 404));
  });
}

}  // namespace sixfold::server
