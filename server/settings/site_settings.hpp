#pragma once

#include "server/accounts/caller.hpp"
#include "server/db/pool.hpp"
#include "server/net/http.hpp"

namespace sixfold::server {

class Sessions;

/// The last two close the site to all but members. Under the last, a code lets people register.
BOOST_DEFINE_ENUM_CLASS(SiteAccess, open, members, invitation)

/// What an admin chooses, and anyone may read.
struct SiteChoices {
  std::string name;
  std::optional<std::string> welcome;
  std::optional<std::string> contact;  ///< Whom to ask for help, in words.
  SiteAccess access = SiteAccess::open;
  bool guests = true;  ///< Whether they may play and chat. On an open site they may always look.
  bool guest_chat = true;

  static constexpr JsonField json_fields[]{
      {.name = "name", .plain = PlainText::line, .most = 40},
      {.name = "welcome", .plain = PlainText::lines, .most = 600},
      {.name = "contact", .plain = PlainText::line, .most = 200}};
};
BOOST_DESCRIBE_STRUCT(SiteChoices, (), (name, welcome, contact, access, guests, guest_chat))

struct SiteInfo : SiteChoices {
  std::optional<std::string> logo;  ///< It changes with the logo, and so serves caches.
};
BOOST_DESCRIBE_STRUCT(SiteInfo, (SiteChoices), (logo))

/// The sides of the two square PNG files of a logo, in pixels.
enum class LogoSize { small = 64, large = 192 };

/// This node's copy of what the admins have chosen, which it puts into force.
class SiteSettings {
 public:
  /// It blocks, so that no request is served under the defaults.
  SiteSettings(db::Pool& pool, const std::string& database, Sessions& sessions);

  [[nodiscard]] const SiteInfo& info() const { return info_; }
  [[nodiscard]] bool closed() const { return info_.access != SiteAccess::open; }

  /// Null if there is none.
  [[nodiscard]] net::SharedText logo(LogoSize size) const {
    return size == LogoSize::small ? small_logo_ : large_logo_;
  }

  /// Refuses a newcomer whom the access keeps out.
  [[nodiscard]] Result<void> admit_newcomer(const std::optional<std::string>& code) const;

  /// Reads the settings again, unless it has this version.
  Awaitable<> catch_up(std::int64_t version);

 private:
  struct Row;
  void take(Row row);

  db::Pool& pool_;
  Sessions& sessions_;
  std::int64_t version_ = 0;
  SiteInfo info_;
  std::string invitation_code_;
  net::SharedText small_logo_;
  net::SharedText large_logo_;
};

}  // namespace sixfold::server
