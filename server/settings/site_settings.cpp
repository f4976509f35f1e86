#include "server/settings/site_settings.hpp"

#include "engine-core/base/letter_case.hpp"
#include "server/accounts/sessions.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {
namespace {

constexpr const char* select_site = R"(
  select version, name, welcome, contact, access, guests, guest_chat, invitation_code,
    coalesce(small_logo, ''), coalesce(large_logo, '')
  from site)";

/// Digests are compared, so that the time taken tells nothing of the code.
std::string code_digest(std::string_view typed) {
  std::string code = lower_case(typed);
  std::erase_if(code, [](char c) { return c == ' ' || c == '-'; });
  return digest_text(code, 32);
}

net::SharedText unless_empty(db::Binary image) {
  return image.bytes.empty() ? nullptr : net::share(std::move(image.bytes));
}

}  // namespace

struct SiteSettings::Row {
  std::int64_t version = 0;
  SiteChoices choices;
  std::string invitation_code;
  db::Binary small_logo;
  db::Binary large_logo;
};

SiteSettings::SiteSettings(db::Pool& pool, const std::string& database, Sessions& sessions)
    : pool_(pool), sessions_(sessions) {
  take(db::Connection(database).one<Row>(select_site));
}

Result<void> SiteSettings::admit_newcomer(const std::optional<std::string>& code) const {
  if (info_.access == SiteAccess::open) return {};
  if (info_.access == SiteAccess::members) {
    return refuse(ErrorCode::members_only, "accounts here are made by the site's admins");
  }
  if (code && code_digest(*code) == code_digest(invitation_code_)) return {};
  return refuse(ErrorCode::members_only, code ? "that invitation code is wrong, or was withdrawn"
                                              : "you need an invitation code to register here");
}

Awaitable<> SiteSettings::catch_up(std::int64_t version) {
  if (version == version_) co_return Result<void>();
  CO_TRY_ASSIGN(auto row, co_await pool_.find<Row>(db::Queue::orders, select_site));
  take(std::move(row).value());
  co_return Result<void>();
}

void SiteSettings::take(Row row) {
  version_ = row.version;
  invitation_code_ = std::move(row.invitation_code);
  small_logo_ = unless_empty(std::move(row.small_logo));
  large_logo_ = unless_empty(std::move(row.large_logo));
  info_ = {std::move(row.choices)};
  if (small_logo_ && large_logo_) info_.logo = digest_text(*small_logo_ + *large_logo_, 12);
  sessions_.set_guest_rights(
      {.enter = !closed(), .play = info_.guests, .chat = info_.guests && info_.guest_chat});
}

}  // namespace sixfold::server
