#include "server/operator_store/backup.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fcntl.h>
#include <unistd.h>

#include "server/operator_store/address.hpp"
#include "server/operator_store/orders.hpp"
#include "server/operator_store/script.hpp"
#include "server/runtime/secrets.hpp"
#include "server/runtime/setup_error.hpp"
#include "server/store/private_postgres.hpp"
#include "sixfold/base/text.hpp"

namespace sixfold::server::sql {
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
  [[nodiscard]] int descriptor() const { return file_.descriptor(); }

 private:
  std::string path_;
  File file_;
};

/// Runs one of PostgreSQL's programs, to write `output`. Returns what it said, if it failed.
std::optional<std::string> run_tool(std::vector<std::string> arguments, const Draft& output) {
  arguments[0] = find_postgres_program(arguments[0]);
  arguments.push_back("--file=" + output.path());
  const Draft messages(output.path());
  Child tool(arguments, Identity::inherited, messages.descriptor(), output.descriptor());
  if (tool.succeeds()) return std::nullopt;
  return std::string(trim(read_file(messages.path())));
}

void unpack(const std::string& file, std::vector<std::string> options, const Draft& script) {
  options.insert(options.begin(), {"pg_restore", "--format=custom", fs::absolute(file).string()});
  if (const auto said = run_tool(std::move(options), script)) {
    throw SetupError(file + " cannot be read as a backup: " + *said);
  }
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

void require_replaceable(Database& database, bool replace) {
  if (!keep_servers_out(database)) {
    throw SetupError("a server is using the database. Stop every node first");
  }
  const auto row = database.run(R"(
    select (select count(*) from pg_tables where schemaname = current_schema),
           to_regclass('migrations') is null or to_regclass('events') is null)")[0];
  if (row[0] == "0") return;
  if (row[1] == "t") {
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
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has started.
  if (!password.empty()) setenv("PGPASSWORD", password.c_str(), 1);

  const Draft draft(file);
  const auto said = run_tool(
      {"pg_dump", "--format=custom", "--no-password", "--dbname=" + without_password}, draft);
  if (said) throw std::runtime_error("no backup was written: " + *said);
  rename_durably(draft.path(), fs::absolute(file));
}

void restore(const std::string& address, const std::string& file, bool replace,
             const std::string& scratch_folder) {
  Database database(address);
  const std::string schema = database.run("select current_schema")[0][0];
  const Draft script(scratch_folder + "/restore");
  const std::size_t version = version_in(file, schema, script);
  if (version == 0) throw SetupError(file + " holds no Sixfold database in the schema " + schema);
  refuse_newer("the backup", version);
  require_replaceable(database, replace);

  unpack(file, {"--schema=" + schema, "--no-owner", "--no-privileges", "--no-tablespaces"}, script);
  std::ifstream lines(script.path());
  if (!lines) throw std::runtime_error("cannot read " + script.path());
  try {
    run_script(address, drop_everything, lines);
  } catch (const DatabaseError& error) {
    throw std::runtime_error("the restore failed: " + std::string(trim(error.what())));
  }
  database.run("analyze");
}

}  // namespace sixfold::server::sql
