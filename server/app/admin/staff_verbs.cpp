#include <array>
#include <sstream>
#include <thread>

#include <boost/json/serialize.hpp>

#include "engine-core/base/encoding/decoded_stream.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/table/codec.hpp"
#include "server/accounts/password_hasher.hpp"
#include "server/app/admin/job.hpp"
#include "server/app/admin/listings.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/secrets.hpp"
#include "server/staff/conduct.hpp"
#include "server/staff/listings.hpp"
#include "server/staff/members.hpp"
#include "server/staff/roster.hpp"

namespace sixfold::server::admin {
namespace {

using enum staff::SanctionKind;

constexpr std::size_t password_length = 20;  ///< 100 bits.
constexpr std::size_t max_text_bytes = 500;
constexpr std::size_t max_roster_bytes = 256 * 1024;
constexpr Millis end_timeout = 20'000;
constexpr staff::Window whole_list;

std::optional<int> minutes_of(const Request& request) {
  if (!request.duration) return std::nullopt;
  const std::string text = keyword(*request.duration);
  const int unit = text.ends_with('m')   ? 1
                   : text.ends_with('h') ? 60
                   : text.ends_with('d') ? 24 * 60
                                         : 0;
  const int count = parse_int(text.substr(0, text.size() - 1)).value_or(0);
  if (unit == 0 || count < 1 || count > 99'999) {
    throw SetupError("--for: " + quote(*request.duration) +
                     " is not a time such as 30m, 12h or 7d");
  }
  return count * unit;
}

std::string one_line(const std::string& text, const std::string& what) {
  std::string line(trim(printable(text)));
  if (line.size() <= max_text_bytes) return line;
  throw SetupError(what + " may have " + std::to_string(max_text_bytes) + " bytes at most");
}

std::string listed(const Job& job, const boost::json::value& list, const std::string& none) {
  const boost::json::array rows = with_dates(list.as_array());
  if (job.request.json) return printable(boost::json::serialize(rows)) + "\n";
  if (rows.empty()) return none + "\n";
  return job.request.verb->name == "reports" ? in_blocks(rows) : in_columns(rows);
}

std::string end_table(Job& job) {
  const std::string& id = job.request.argument;
  job.call(staff::end_table, id);
  // Every running server holds a share of this lock.
  const bool unserved = job.connection.one<bool>(
      "select pg_try_advisory_xact_lock(hashtextextended('sixfold server', 0))");
  if (unserved) return "No server is running. The next to start ends it.\n";
  const char* live = "select from tables where id = $1 and status in ('waiting', 'playing')";
  for (const Time give_up = now() + end_timeout; job.connection.execute(live, id) > 0;) {
    if (now() > give_up) throw std::runtime_error("no server has ended it yet; the order stands");
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return "The table " + id + " has ended.\n";
}

template <staff::SanctionKind Kind>
std::string impose(Job& job) {
  const Request& request = job.request;
  staff::Sanction sanction{one_line(request.reason, "a reason"), minutes_of(request)};
  if (sanction.reason == "") sanction.reason.reset();
  job.call(staff::impose, request.argument, Kind, sanction);
  return request.argument + (Kind == ban ? " is banned" : " is muted") +
         (request.duration ? " for " + *request.duration : "") + ".\n";
}

template <staff::SanctionKind Kind>
std::string lift(Job& job) {
  job.call(staff::lift, job.request.argument, Kind);
  return job.request.argument + " is no longer " + (Kind == ban ? "banned" : "muted") + ".\n";
}

std::string show_reports(Job& job) {
  const bool closed_too = job.request.all;
  return listed(job, to_json(job.call(staff::list_reports, closed_too, whole_list)),
                closed_too ? "There is no report." : "No report is open.");
}

std::string reset_password(Job& job) {
  const std::string password = random_text(password_length);
  job.call(staff::set_password, job.request.argument, hash_password(password));
  return password + "\n";
}

std::string set_role(Job& job) {
  Role role{};
  const std::string name = keyword(job.request.role);
  if (!boost::describe::enum_from_string(name.c_str(), role)) {
    throw SetupError(quote(job.request.role) + " is not admin, moderator or member");
  }
  job.call(staff::set_role, job.request.argument, role);
  return job.request.argument + " has the role " + name + ".\n";
}

struct MadeLogin : staff::RosterRow {
  std::optional<std::string> password;
};
BOOST_DESCRIBE_STRUCT(MadeLogin, (), (name, password, person, namesake))

std::string add_members(Job& job) {
  const std::string bytes = read_file(job.request.argument);
  if (bytes.size() > max_roster_bytes) throw SetupError("a list of people has 256 KB at most");
  std::ostringstream text;
  text << encoding::DecodedStream(std::make_unique<std::istringstream>(bytes)).rdbuf();
  const auto people = job.call(staff::read_roster, text.str());
  const std::vector names(std::from_range, people | std::views::transform(&staff::RosterRow::name));
  auto logins = job.call(staff::plan_logins, names, random_text(32));
  std::vector<MadeLogin> made(people.begin(), people.end());
  if (!job.request.dry_run) {
    for (auto [login, row] : std::views::zip(logins, made)) {
      login.hash = hash_password(login.password);
      row.password = login.password;
    }
    job.call(staff::add_members, logins);
  }
  return listed(job, to_json(made), "");
}

std::string announce(Job& job) {
  staff::Announcement announcement{one_line(job.request.argument, "an announcement")};
  if (announcement.text.empty() != job.request.clear) {
    throw SetupError("give either the text of an announcement, or --clear");
  }
  announcement.minutes = minutes_of(job.request).value_or(announcement.minutes);
  if (job.request.clear) {
    job.call(staff::clear_announcement);
    return "There is no announcement now.\n";
  }
  job.call(staff::announce, announcement);
  return "Players see it for " + std::to_string(announcement.minutes) + " min.\n";
}

}  // namespace

std::span<const Verb> staff_verbs() {
  static constexpr auto all = std::to_array<Verb>({
      {"tables", "", "json", "List the live tables",
       [](Job& job) {
         return listed(job, to_json(job.call(staff::list_tables, whole_list)), "No table is live.");
       }},
      {"end-table", "ID", "", "Close a table, with no result", end_table},
      {"nodes", "", "json", "List the servers that share the database",
       [](Job& job) {
         return listed(job, to_json(job.call(staff::list_nodes)), "No server is running.");
       }},
      {"ban", "ACCOUNT", "for reason", "Lock an account out, by name or id", impose<ban>},
      {"unban", "ACCOUNT", "", "Lift a ban", lift<ban>},
      {"mute", "ACCOUNT", "for reason", "Keep an account from chatting", impose<mute>},
      {"unmute", "ACCOUNT", "", "Lift a mute", lift<mute>},
      {"sanctions", "", "json", "List the bans and mutes in force",
       [](Job& job) {
         return listed(job, to_json(job.call(staff::list_sanctions, whole_list)),
                       "Nobody is banned or muted.");
       }},
      {"reports", "", "json all", "Show the open reports", show_reports},
      {"close-report", "ID", "", "Mark a report as dealt with",
       [](Job& job) -> std::string {
         job.call(staff::close_report, job.request.argument);
         return "The report is closed.\n";
       }},
      {"members", "", "json", "List the registered accounts",
       [](Job& job) {
         return listed(job, to_json(job.call(staff::list_members, "", whole_list)),
                       "Nobody has registered.");
       }},
      {"add-members", "FILE", "json dry-run", "Make accounts for a list of people", add_members},
      {"role", "NAME", "role", "Make a member an admin or a moderator, or neither", set_role},
      {"reset-password", "NAME", "", "Print a new password, and end all logins and tokens",
       reset_password},
      {"reset-link", "NAME", "", "Print the path of a link with which to choose a password",
       [](Job& job) { return job.call(staff::make_reset_link, job.request.argument).path + "\n"; }},
      {"announce", "[TEXT]", "for clear", "Show a line to every player", announce},
      {"audit", "", "json", "List what admins and moderators have done",
       [](Job& job) {
         return listed(job, to_json(job.call(staff::list_acts, whole_list)), "Nothing was done.");
       }},
  });
  return all;
}

}  // namespace sixfold::server::admin
