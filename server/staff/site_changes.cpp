#include "server/staff/site_changes.hpp"

#include "server/runtime/base64.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::staff {
namespace {

Result<db::Binary> read_png(const std::string& text, LogoSize size) {
  using namespace std::string_literals;
  const std::string side{0, 0, 0, static_cast<char>(size)};
  auto bytes = from_base64(text, Base64::plain);
  if (bytes && bytes->starts_with("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s + side + side)) {
    return db::Binary{*std::move(bytes)};
  }
  return refuse(ErrorCode::malformed_message,
                std::format("'{0}' must be a PNG file of {1} by {1} pixels, in Base64",
                            size == LogoSize::small ? "small" : "large", std::to_underlying(size)));
}

}  // namespace

Result<void> change_site(db::Connection& db, const Actor& actor, const SiteChoices& choices) {
  TRY(actor.require(Role::admin));
  const auto& [name, welcome, contact, access, guests, guest_chat] = choices;
  Act act(db, actor);
  db.execute(R"(
    update site set version = version + 1, name = $1, welcome = $2, contact = $3, access = $4,
      guests = $5, guest_chat = $6)",
             name, welcome, contact, access, guests, guest_chat);
  return act.done("site", std::nullopt,
                  std::format("{}; access: {}; guests: {}; their chat: {}", name,
                              boost::describe::enum_to_string(access, ""), guests ? "on" : "off",
                              guest_chat ? "on" : "off"));
}

Result<void> set_logo(db::Connection& db, const Actor& actor, const std::optional<Logo>& logo) {
  TRY(actor.require(Role::admin));
  db::Binary small;
  db::Binary large;
  if (logo) {
    TRY_ASSIGN(small, read_png(logo->small, LogoSize::small));
    TRY_ASSIGN(large, read_png(logo->large, LogoSize::large));
  }
  Act act(db, actor);
  db.execute("update site set version = version + 1, small_logo = $1, large_logo = $2", small,
             large);
  return act.done("logo", std::nullopt, logo ? "set" : "removed");
}

Result<std::string> invitation_code(db::Connection& db, const Actor& actor) {
  TRY(actor.require(Role::admin));
  return db.one<std::string>("select invitation_code from site");
}

Result<std::string> renew_invitation_code(db::Connection& db, const Actor& actor) {
  TRY(actor.require(Role::admin));
  std::string code = random_text(12);
  Act act(db, actor);
  db.execute("update site set version = version + 1, invitation_code = $1", code);
  TRY(act.done("invitation-code", std::nullopt));
  return code;
}

}  // namespace sixfold::server::staff
