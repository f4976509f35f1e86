#pragma once

#include "server/chat/chat_line.hpp"
#include "server/staff/actor.hpp"

// What staff can list. The command line prints the same rows, so their fields keep their names.
namespace sixfold::server::staff {

using db::Field;

template <class Row>
using Listing = Result<std::vector<Row>>;

struct TableRow {
  Field id, status, rules, node;
  Time created = 0;
  std::int64_t events = 0;
  Field players;
};
BOOST_DESCRIBE_STRUCT(TableRow, (), (id, status, rules, node, created, events, players))

struct NodeRow {
  std::int64_t id = 0;
  Field name, version;
  Time started = 0;
  Time lease_ends = 0;
  Field state;
  std::int64_t tables = 0;
};
BOOST_DESCRIBE_STRUCT(NodeRow, (), (id, name, version, started, lease_ends, state, tables))

struct SanctionRow {
  Field account, name, kind;
  Time since = 0;
  std::optional<Time> until;
  Field reason;
};
BOOST_DESCRIBE_STRUCT(SanctionRow, (), (account, name, kind, since, until, reason))

struct ReportRow {
  Field id;
  Time filed = 0;
  std::optional<Time> closed;
  Field reporter, account, name, table, line, reason;
};
BOOST_DESCRIBE_STRUCT(ReportRow, (),
                      (id, filed, closed, reporter, account, name, table, line, reason))

struct MemberRow {
  Field id, name;
  bool guest = false;
  bool bot = false;
  Role role = Role::member;
  Time joined = 0;
  std::optional<Time> seen;  ///< To within an hour, while the account has a login.
  bool banned = false;
  bool muted = false;
};
BOOST_DESCRIBE_STRUCT(MemberRow, (), (id, name, guest, bot, role, joined, seen, banned, muted))

struct AuditRow {
  std::int64_t id = 0;
  Time at = 0;
  Field actor;  ///< A name; none for the command line.
  Field act, account, name, detail;
};
BOOST_DESCRIBE_STRUCT(AuditRow, (), (id, at, actor, act, account, name, detail))

/// A part of a long list.
struct Window {
  std::optional<int> limit;  ///< None for all.
  int offset = 0;
};

/// Oldest first, as are the next three; but where closed reports are wanted in a window, newest.
Listing<TableRow> list_tables(db::Connection& db, const Actor& actor, Window window);
Listing<NodeRow> list_nodes(db::Connection& db, const Actor& actor);
Listing<SanctionRow> list_sanctions(db::Connection& db, const Actor& actor, Window window);
Listing<ReportRow> list_reports(db::Connection& db, const Actor& actor, bool closed_too,
                                Window window);

/// Those whose names hold `part`: the staff first, and then by name.
Listing<MemberRow> list_members(db::Connection& db, const Actor& actor, const std::string& part,
                                Window window);

/// Members or guests.
Listing<MemberRow> list_accounts(db::Connection& db, const Actor& actor,
                                 const std::vector<std::string>& ids);

/// Newest first.
Listing<AuditRow> list_acts(db::Connection& db, const Actor& actor, Window window);

struct ReportContext {
  MemberRow account;
  std::optional<Account> reporter;
  int reports = 0;                   ///< About the account, this one included.
  std::optional<std::int64_t> line;  ///< The id of the reported one.
  std::vector<ChatLine> lines;  ///< Around it, or else the last at the table before the report.
};
BOOST_DESCRIBE_STRUCT(ReportContext, (), (account, reporter, reports, line, lines))

Result<ReportContext> report_context(db::Connection& db, const Actor& actor, const std::string& id);

}  // namespace sixfold::server::staff
