// What a site shows of itself: its name and logo, its app, and previews of its links.
#include <boost/json/serialize.hpp>

#include "server/previews/board_picture.hpp"
#include "server/previews/previews.hpp"
#include "server/rest/bodies.hpp"
#include "server/rest/routes.hpp"
#include "server/settings/site_settings.hpp"

namespace sixfold::server::rest {
namespace {

net::Response png_response(net::SharedText bytes, const std::string& caching) {
  return {200, {{"Content-Type", "image/png"}, {"Cache-Control", caching}}, std::move(bytes)};
}

Reply get_site(const Call& /*call*/, SiteSettings& settings) {
  co_return reply_with(to_json(settings.info()));
}

Reply get_logo(const Call& call, SiteSettings& settings) {
  const std::string& file = call.path.at("file");
  const auto logo = settings.logo(file == "small.png" ? LogoSize::small : LogoSize::large);
  if (!logo || (file != "small.png" && file != "large.png")) co_return no_such("logo");
  CO_TRY_ASSIGN(const auto version, call.parameter("v"));
  co_return png_response(logo, version == settings.info().logo ? "max-age=31536000" : "no-cache");
}

Reply get_manifest(const Call& /*call*/, SiteSettings& settings) {
  const SiteInfo& site = settings.info();
  const auto icon = [](const std::string& path, const char* sizes) {
    return boost::json::object{{"src", path}, {"sizes", sizes}, {"type", "image/png"}};
  };
  boost::json::array icons{icon("/icon-192.png", "192x192"), icon("/icon-512.png", "512x512")};
  if (site.logo) {
    icons.clear();
    icons.push_back(icon("/api/v1/site/logo/large.png?v=" + *site.logo, "192x192"));
  }
  const boost::json::object manifest{{"id", "/"},
                                     {"name", site.name},
                                     {"start_url", "/"},
                                     {"scope", "/"},
                                     {"display", "standalone"},
                                     {"background_color", "#11141c"},
                                     {"theme_color", "#11141c"},
                                     {"icons", std::move(icons)}};
  co_return response_of("application/manifest+json", boost::json::serialize(manifest));
}

Reply show_picture(Awaitable<std::string> use_case) {
  CO_TRY_ASSIGN(std::string bytes, co_await std::move(use_case));
  co_return png_response(net::share(std::move(bytes)), "no-store");
}

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'\n").contains(c);
    escaped += special ? std::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

/// In the Open Graph protocol.
asio::awaitable<std::string> describe_page(Previews& previews, SiteSettings& settings,
                                           const net::Request& request) {
  const Caller caller{.address = request.address};
  const auto preview = co_await previews.of_page(caller, request.path, request.query);
  if (!preview) co_return "";
  std::string head = "<title>" + html_text(preview->title) + "</title>";
  const auto add = [&](std::string_view property, std::string_view content) {
    head += std::format(R"(<meta property="{}" content="{}">)", property, html_text(content));
  };
  add("og:site_name", settings.info().name);
  add("og:title", preview->title);
  add("og:description", preview->description);
  if (preview->picture.empty()) co_return head;
  add("og:image", site_of(request) + preview->picture);
  add("og:image:width", std::to_string(previews::picture_width));
  add("og:image:height", std::to_string(previews::picture_height));
  co_return head + R"(<meta name="twitter:card" content="summary_large_image">)";
}

}  // namespace

void add_site_routes(Router& router, SiteSettings& settings, Previews& previews) {
  router.add("GET /api/v1/site", Access::open, get_site, settings);
  router.add("GET /api/v1/site/logo/{file}", Access::open, get_logo, settings);
  router.add("GET /api/v1/site/manifest", Access::open, get_manifest, settings);
  router.add("GET /api/v1/tables/{table}/board.png", Access::open, [&](const Call& call) {
    return show_picture(previews.table_picture(call.caller, call.path.at("table")));
  });
  router.add("GET /api/v1/board.png", Access::open, [&](const Call& call) {
    return show_picture(previews.position_picture(call.caller, call.request.query));
  });
  router.describe_pages(std::bind_front(describe_page, std::ref(previews), std::ref(settings)));
}

}  // namespace sixfold::server::rest
