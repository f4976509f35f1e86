#include "server/db/backup.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>

#include <fcntl.h>
#include <libpq-fe.h>
#include <unistd.h>

#include "engine-core/base/text.hpp"
#include "server/db/address.hpp"
#include "server/db/postgres_programs.hpp"
#include "server/db/schema.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/secrets.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::db {
namespace {

namespace fs = std::filesystem;

/// Whatever migrations have made, those of a newer release too.
constexpr const char* drop_everything = R"(
  do $$ declare statement text; begin
    for statement in
      with mine as (select classid, objid, pg_identify_object(classid, objid, 0) as object
                    from pg_depend where refclassid = 'pg_namespace'::regclass
                      and refobjid = (select oid from pg_namespace where nspname = current_schema))
      select format('drop %s if exists %s cascade',
                    replace((object).type, 'composite ', ''), (object).identity)
      from mine
      where classid in ('pg_class'::regclass, 'pg_proc'::regclass, 'pg_type'::regclass)
        and not exists (select from pg_depend d where d.classid = mine.classid
                          and d.objid = mine.objid and deptype in ('e', 'i'))
    loop execute statement; end loop;
  end $$)";

/// A new file beside or inside `prefix`, which is removed unless it has been renamed.
class Draft {
 public:
  explicit Draft(const std::string& prefix)
      : path_(fs::absolute(prefix + "." + random_text(8) + ".part")),
        file_(path_, O_WRONLY | O_CREAT | O_EXCL) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(path_.c_str()); }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const File& file() const { return file_; }

 private:
  std::string path_;
  File file_;
};

/// Lines for psql, and a setting that PostgreSQL has had only since version 17.
bool is_skipped(const std::string& line) {
  return line.starts_with("\\restrict ") || line.starts_with("\\unrestrict ") ||
         line == "SET transaction_timeout = 0;";
}

/// A bare libpq connection, which can pass on the text of a COPY as it is.
class Session {
 public:
  explicit Session(const std::string& address)
      : connection_(PQconnectdb(address.c_str()), PQfinish) {
    require(PQstatus(connection_.get()) == CONNECTION_OK);
  }

  void run(const std::string& sql) { take(PQexec(connection_.get(), sql.c_str())); }

  /// Sends the rows that follow a COPY statement.
  void copy(std::istream& script) {
    for (std::string line; std::getline(script, line) && line != "\\.";) {
      line += '\n';
      require(PQputCopyData(connection_.get(), line.data(), static_cast<int>(line.size())) == 1);
    }
    require(PQputCopyEnd(connection_.get(), nullptr) == 1);
    while (PGresult* result = PQgetResult(connection_.get())) take(result);
  }

 private:
  void take(PGresult* result) const {
    const ExecStatusType status = PQresultStatus(result);
    PQclear(result);
    require(status != PGRES_FATAL_ERROR && status != PGRES_BAD_RESPONSE);
  }

  void require(bool succeeded) const {
    if (!succeeded) throw Failure(PQerrorMessage(connection_.get()), "");
  }

  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_;
};

/// Runs `before`, and then a script that pg_restore has written, as one transaction. pg_restore
/// cannot itself put other statements into its transaction. Throws a Failure.
void run_script(const std::string& address, const std::string& before, std::istream& script) {
  Session session(address);
  session.run("begin; set statement_timeout = 0; set client_min_messages = error; " + before);
  std::string statements;
  for (std::string line; std::getline(script, line);) {
    if (is_skipped(line)) continue;
    statements += line + '\n';
    if (!line.starts_with("COPY ") || !line.ends_with(" FROM stdin;")) continue;
    session.run(statements);
    session.copy(script);
    statements.clear();
  }
  if (script.bad()) throw Failure("the unpacked backup cannot be read", "");
  session.run(statements + "commit");
}

struct Report {
  bool succeeded = false;
  std::string said;
};

/// Runs one of PostgreSQL's programs. Its messages pass through a file beside `beside`.
Report run_tool(const std::string& program, const std::vector<std::string>& arguments,
                const Draft& beside, const std::vector<std::string>& variables = {}) {
  const Draft messages(beside.path());
  const bool succeeded =
      start_child(program, arguments, Identity::inherited, messages.file(), nullptr, variables)
          .succeeds();
  return {succeeded, std::string(trim(read_file(messages.path())))};
}

/// pg_dump refuses a server of a later major version than its own.
std::string find_pg_dump(const std::string& address, const Draft& beside) {
  const int needed =
      Connection(address).one<int>("select current_setting('server_version_num')::integer / 10000");
  for (const std::string& program : find_postgres_programs("pg_dump")) {
    // Such as "pg_dump (PostgreSQL) 18.1 (Debian 18.1-1)".
    const std::string said = run_tool(program, {"--version"}, beside).said;
    const auto parts = words(said);
    int major = 0;
    if (parts.size() > 2)
      std::from_chars(parts[2].data(), parts[2].data() + parts[2].size(), major);
    if (major >= needed) return program;
  }
  throw SetupError(
      std::format("the database is PostgreSQL {0}, and every pg_dump here is older. Install "
                  "postgresql-client-{0}, or put its pg_dump on PATH",
                  needed));
}

/// With the first pg_restore that can: one that is older than the backup's pg_dump may not.
void unpack(const std::string& file, std::vector<std::string> arguments, const Draft& script) {
  arguments.insert(arguments.begin(),
                   {"--format=custom", fs::absolute(file).string(), "--file=" + script.path()});
  std::string cause;
  for (const std::string& program : find_postgres_programs("pg_restore")) {
    const Report report = run_tool(program, arguments, script);
    if (report.succeeded) return;
    if (cause.empty()) cause = report.said;
  }
  if (cause.contains("unsupported version")) {
    cause += ". A newer PostgreSQL wrote it: install that version's postgresql-client";
  }
  throw SetupError(file + " cannot be read as a backup: " + cause);
}

/// The highest number that starts a row of the backup's `migrations`; 0 if it has no such table.
std::size_t version_in(const std::string& file, const std::string& schema, const Draft& script) {
  unpack(file, {"--data-only", "--schema=" + schema, "--table=migrations"}, script);
  int version = 0;
  std::ifstream lines(script.path());
  for (std::string line; std::getline(lines, line);) {
    version = std::max(version, parse_int(split(line, '\t')[0]).value_or(0));
  }
  return version;
}

void require_replaceable(Connection& connection, bool replace) {
  // Every running server holds a share of this lock, so none can start until the connection ends.
  if (!connection.one<bool>("select pg_try_advisory_lock(hashtextextended('sixfold server', 0))")) {
    throw SetupError("a server is using the database. Stop every node first");
  }
  const auto [tables, foreign] = connection.one<std::pair<int, bool>>(R"(
    select (select count(*) from pg_tables where schemaname = current_schema),
           to_regclass('migrations') is null or to_regclass('events') is null)");
  if (tables == 0) return;
  if (foreign) {
    throw SetupError("the database holds tables that are not Sixfold's. Restore into an empty one");
  }
  if (replace) return;
  throw SetupError(
      "the database is not empty. Back it up if you may need it, and add --replace to discard "
      "every account and game in it");
}

}  // namespace

void back_up(const std::string& address, const std::string& file) {
  if (fs::exists(fs::symlink_status(file))) {
    throw SetupError(file + " exists already, and a backup never overwrites");
  }
  const auto [without_password, password] = split_address(address);
  std::vector<std::string> variables;
  if (!password.empty()) variables.push_back("PGPASSWORD=" + password);

  const Draft draft(file);
  const Report report = run_tool(find_pg_dump(address, draft),
                                 {"--format=custom", "--no-password",
                                  "--dbname=" + without_password, "--file=" + draft.path()},
                                 draft, variables);
  if (!report.succeeded) throw std::runtime_error("no backup was written: " + report.said);
  rename_durably(draft.path(), fs::absolute(file));
}

void restore(const std::string& address, const std::string& file, bool replace,
             const std::string& scratch_folder) {
  Connection connection(address);
  const std::string schema = connection.one<Field>("select current_schema").value_or("");
  const Draft script(scratch_folder + "/restore");
  const std::size_t version = version_in(file, schema, script);
  if (version == 0) throw SetupError(file + " holds no Sixfold database in the schema " + schema);
  refuse_newer("the backup", version);
  require_replaceable(connection, replace);

  unpack(file, {"--schema=" + schema, "--no-owner", "--no-privileges", "--no-tablespaces"}, script);
  std::ifstream lines(script.path());
  if (!lines) throw std::runtime_error("cannot read " + script.path());
  try {
    run_script(address, drop_everything, lines);
  } catch (const Failure& error) {
    throw std::runtime_error("the restore failed: " + std::string(trim(error.what())));
  }
  // It is backed up as it stands. A backup at once would push an older one out.
  if (connection.one<bool>("select to_regclass('site') is not null")) {
    connection.execute("update site set backed_up_at = now()");
  }
  connection.script("analyze");
}

}  // namespace sixfold::server::db
