#include "server/db/script.hpp"

#include <libpq-fe.h>

#include "server/db/connection.hpp"

namespace sixfold::server::db {
namespace {

/// Lines for psql, and a setting that PostgreSQL has had only since version 17.
bool is_skipped(const std::string& line) {
  return line.starts_with("\\restrict ") || line.starts_with("\\unrestrict ") ||
         line == "SET transaction_timeout = 0;";
}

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

}  // namespace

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

}  // namespace sixfold::server::db
