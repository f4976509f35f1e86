#include "server/app/admin/verbs.hpp"

#include <array>
#include <filesystem>
#include <thread>

#include <boost/json/serialize.hpp>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine-core/base/text.hpp"
#include "server/accounts/accounts_sql.hpp"
#include "server/accounts/password_hasher.hpp"
#include "server/app/admin/expiry.hpp"
#include "server/app/admin/listings.hpp"
#include "server/db/backup.hpp"
#include "server/db/private_postgres.hpp"
#include "server/db/schema.hpp"
#include "server/runtime/secrets.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::admin {

struct Job {
  const Config& config;
  const Request& request;
  std::string address;
  db::Connection connection{address};
};

namespace {

constexpr std::size_t password_length = 20;  ///< 100 bits.
constexpr std::size_t max_text_bytes = 500;
constexpr Millis end_timeout = 20'000;
constexpr int usual_announcement_minutes = 60;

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

std::string listed(const Job& job, const boost::json::array& rows, const std::string& none) {
  if (job.request.json) return printable(boost::json::serialize(rows)) + "\n";
  if (rows.empty()) return none + "\n";
  return job.request.verb->name == "reports" ? in_blocks(rows) : in_columns(rows);
}

/// Adds an order for the running servers to the open transaction. OrderWatch carries it out.
void add_order(db::Connection& connection, std::string_view kind, const std::string& subject) {
  // Orders must commit in the order of their ids, or a server would pass one by.
  connection.script("lock table operator_orders in exclusive mode");
  connection.execute("insert into operator_orders (kind, subject) values ($1, $2)", kind, subject);
}

std::string end_table(Job& job) {
  const std::string& id = job.request.argument;
  const auto is_live = [&] {
    const auto live = job.connection.find<bool>(
        "select status in ('waiting', 'playing') from tables where id = $1", id);
    if (!live) throw SetupError("there is no table " + quote(id));
    return *live;
  };
  if (!is_live()) throw SetupError("the table " + id + " is over already");
  db::Transaction transaction(job.connection);
  add_order(job.connection, "end-table", id);
  transaction.commit();
  // Every running server holds a share of this lock.
  const bool unserved = job.connection.one<bool>(
      "select pg_try_advisory_xact_lock(hashtextextended('sixfold server', 0))");
  if (unserved) return "No server is running. The next to start ends it.\n";
  for (const Time give_up = now() + end_timeout; is_live();) {
    if (now() > give_up) throw std::runtime_error("no server has ended it yet; the order stands");
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return "The table " + id + " has ended.\n";
}

std::string account_of(Job& job) {
  if (auto id = sql::find_player(job.connection, job.request.argument)) return *std::move(id);
  throw SetupError("no account has the name or id " + quote(job.request.argument) +
                   " (a guest is known by id only)");
}

std::string impose(Job& job, const std::string& kind, const std::string& state) {
  const Request& request = job.request;
  const std::string id = account_of(job);
  const char* statement = R"(
    insert into sanctions (account_id, kind, reason, ends_at)
    values ($1, $2, $3, now() + make_interval(mins => $4))
    on conflict (account_id, kind) do update
    set reason = excluded.reason, created_at = excluded.created_at, ends_at = excluded.ends_at)";
  db::Transaction transaction(job.connection);
  job.connection.execute(statement, id, kind, one_line(request.reason, "a reason"),
                         minutes_of(request));
  if (kind == "ban") add_order(job.connection, "end-sessions", id);
  transaction.commit();
  return request.argument + " is " + state + (request.duration ? " for " + *request.duration : "") +
         ".\n";
}

std::string lift(Job& job, const std::string& kind, const std::string& state) {
  const std::string& who = job.request.argument;
  const auto lifted = job.connection.execute(
      "delete from sanctions where account_id = $1 and kind = $2 and sanctioned($1, $2)",
      account_of(job), kind);
  if (lifted == 0) throw SetupError(who + " is not " + state);
  return who + " is no longer " + state + ".\n";
}

std::string close_report(Job& job) {
  const char* statement =
      "update reports set closed_at = now() where id = $1 and closed_at is null";
  if (job.connection.execute(statement, job.request.argument) > 0) return "The report is closed.\n";
  throw SetupError("there is no open report " + quote(job.request.argument));
}

std::string reset_password(Job& job) {
  const auto member = sql::find_member(job.connection, job.request.argument);
  if (!member) throw SetupError("nobody has registered the name " + quote(job.request.argument));
  const std::string password = random_text(password_length);
  const std::string hash = hash_password(password);
  db::Transaction transaction(job.connection);
  job.connection.execute("update accounts set password_hash = $2 where id = $1", member->account.id,
                         hash);
  sql::end_sessions(job.connection, member->account.id, std::nullopt);
  add_order(job.connection, "end-sessions", member->account.id);
  transaction.commit();
  return password + "\n";
}

std::string announce(Job& job) {
  const std::string text = one_line(job.request.argument, "an announcement");
  if (text.empty() != job.request.clear) {
    throw SetupError("give either the text of an announcement, or --clear");
  }
  const int minutes = minutes_of(job.request).value_or(usual_announcement_minutes);
  job.connection.execute(
      "update announcement set text = nullif($1, ''), ends_at = now() + make_interval(mins => $2)",
      text, minutes);
  if (text.empty()) return "There is no announcement now.\n";
  return "Players see it for " + std::to_string(minutes) + " min.\n";
}

std::string expire(Job& job) {
  Expired all{.more = true};
  while (all.more) {
    const Expired some = expire_some(job.connection, job.config.expiry);
    all = {all.guests + some.guests, all.logins + some.logins, all.tables + some.tables, some.more};
  }
  return std::format("Removed guests: {}, logins: {}, empty tables: {}.\n", all.guests, all.logins,
                     all.tables);
}

std::string back_up(Job& job) {
  db::back_up(job.address, job.request.argument);
  return "The backup is in " + job.request.argument + ".\n";
}

std::string restore(Job& job) {
  namespace fs = std::filesystem;
  const std::string& data = job.config.data;
  db::restore(job.address, job.request.argument, job.request.replace,
              fs::is_directory(data) ? data : fs::temp_directory_path().string());
  return "The database is restored.\n";
}

/// A backup may be of any schema, and a restore may replace any: that is how to roll back.
void require_schema(Job& job) {
  const auto run = job.request.verb->run;
  const std::size_t version = db::schema_version(job.connection);
  if (run == restore) return;
  if (version == 0) throw SetupError("no Sixfold server has used this database");
  if (run == back_up) return;
  db::refuse_newer("the database", version);
  if (version < db::known_schema_version()) {
    throw SetupError("the database is of an older release. Start the server once, to migrate it");
  }
}

void check_data_folder(const std::string& data, bool may_create) {
  if (data.empty()) throw SetupError("HOME is not set, so name a data folder with --data");
  // Files that another user made here would keep the server from starting.
  if (struct stat folder{}; stat(data.c_str(), &folder) == 0 && folder.st_uid != geteuid()) {
    throw SetupError("the data folder " + data + " belongs to user " +
                     std::to_string(folder.st_uid) + ". Run this as that user, with sudo -u");
  }
  std::error_code error;
  if (!may_create && !std::filesystem::exists(data + "/postgres/PG_VERSION", error)) {
    throw SetupError("there is no database in " + data +
                     ". Name the server's settings with --config, --data or --database");
  }
}

std::string run_job(Job job) {
  try {
    require_schema(job);
    return job.request.verb->run(job);
  } catch (const db::Failure& error) {
    throw std::runtime_error("the database: " + std::string(trim(error.what())));
  }
}

}  // namespace

std::span<const Verb> verbs() {
  static constexpr auto all = std::to_array<Verb>({
      {"tables", "", "json", "List the live tables",
       [](Job& job) { return listed(job, list_tables(job.connection), "No table is live."); }},
      {"end-table", "ID", "", "Close a table, with no result", end_table},
      {"nodes", "", "json", "List the servers that share the database",
       [](Job& job) { return listed(job, list_nodes(job.connection), "No server is running."); }},
      {"ban", "ACCOUNT", "for reason", "Lock an account out, by name or id",
       [](Job& job) { return impose(job, "ban", "banned"); }},
      {"unban", "ACCOUNT", "", "Lift a ban", [](Job& job) { return lift(job, "ban", "banned"); }},
      {"mute", "ACCOUNT", "for reason", "Keep an account from chatting",
       [](Job& job) { return impose(job, "mute", "muted"); }},
      {"unmute", "ACCOUNT", "", "Lift a mute", [](Job& job) { return lift(job, "mute", "muted"); }},
      {"sanctions", "", "json", "List the bans and mutes in force",
       [](Job& job) {
         return listed(job, list_sanctions(job.connection), "Nobody is banned or muted.");
       }},
      {"reports", "", "json all", "Show the open reports",
       [](Job& job) {
         const bool closed_too = job.request.all;
         return listed(job, list_reports(job.connection, closed_too),
                       closed_too ? "There is no report." : "No report is open.");
       }},
      {"close-report", "ID", "", "Mark a report as dealt with", close_report},
      {"reset-password", "NAME", "", "Print a new password, and end all logins and tokens",
       reset_password},
      {"announce", "[TEXT]", "for clear", "Show a line to every player", announce},
      {"expire", "", "", "Remove now what has expired", expire},
      {"backup", "FILE", "", "Write the database to a new file", back_up},
      {"restore", "FILE", "replace", "Load a backup, while no server runs", restore},
  });
  return all;
}

std::string run(const Config& config, const Request& request) {
  const bool restoring = request.verb->run == restore;
  // Before a database is created for nothing.
  if (restoring && !std::filesystem::is_regular_file(request.argument)) {
    throw SetupError("there is no file " + request.argument);
  }
  if (!config.database.empty()) return run_job({config, request, config.database});

  // With no server running, this runs the private database, and keeps servers out meanwhile.
  check_data_folder(config.data, restoring);
  Loop loop;
  const File lock = open_data_lock(config.data);
  std::optional<PrivatePostgres> postgres;
  if (lock.try_lock()) postgres.emplace(loop, config.data);
  const File cluster(config.data + "/postgres", O_PATH | O_DIRECTORY);
  return run_job({config, request, socket_address(cluster)});
}

}  // namespace sixfold::server::admin
