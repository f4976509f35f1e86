#pragma once

#include "server/staff/actor.hpp"

// A moderator's acts. A `player` is an id or a registered name. Nobody in the browser acts against
// staff of their own rank or above.
namespace sixfold::server::staff {

/// Either hides the account's lines of chat for as long as it lasts.
BOOST_DEFINE_ENUM_CLASS(SanctionKind, ban, mute)

constexpr int max_minutes = 99'999 * 24 * 60;

struct Sanction {
  std::optional<std::string> reason;
  std::optional<int> minutes;  ///< None for good.

  static constexpr JsonField json_fields[]{
      {.name = "reason", .plain = PlainText::line, .most = 500},
      {.name = "minutes", .least = 1, .most = max_minutes}};
};
BOOST_DESCRIBE_STRUCT(Sanction, (), (reason, minutes))

struct Announcement {
  std::string text;
  int minutes = 60;

  static constexpr JsonField json_fields[]{
      {.name = "text", .plain = PlainText::line, .most = 500},
      {.name = "minutes", .optional = true, .least = 1, .most = max_minutes}};
};
BOOST_DESCRIBE_STRUCT(Announcement, (), (text, minutes))

/// The id of the account that the actor may act on.
Result<std::string> find_subject(db::Connection& db, const Actor& actor, const std::string& player);

Result<void> impose(db::Connection& db, const Actor& actor, const std::string& player,
                    SanctionKind kind, const Sanction& sanction);
Result<void> lift(db::Connection& db, const Actor& actor, const std::string& player,
                  SanctionKind kind);

Result<void> close_report(db::Connection& db, const Actor& actor, const std::string& id);
Result<void> remove_line(db::Connection& db, const Actor& actor, const std::string& id);

/// The order stands until a server has ended the table.
Result<void> end_table(db::Connection& db, const Actor& actor, const std::string& id);

Result<void> announce(db::Connection& db, const Actor& actor, const Announcement& announcement);
Result<void> clear_announcement(db::Connection& db, const Actor& actor);

}  // namespace sixfold::server::staff
