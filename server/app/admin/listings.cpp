#include "server/app/admin/listings.hpp"

#include <algorithm>

#include <boost/describe/class.hpp>
#include <boost/json/value_from.hpp>

namespace sixfold::server::admin {
namespace {

using db::Field;

struct TableRow {
  Field id, status, rules, node, created;
  std::int64_t events = 0;
  Field players;
};
BOOST_DESCRIBE_STRUCT(TableRow, (), (id, status, rules, node, created, events, players))

struct NodeRow {
  std::int64_t id = 0;
  Field name, version, started, lease_ends, state;
  std::int64_t tables = 0;
};
BOOST_DESCRIBE_STRUCT(NodeRow, (), (id, name, version, started, lease_ends, state, tables))

struct SanctionRow {
  Field account, name, kind, since, until, reason;
};
BOOST_DESCRIBE_STRUCT(SanctionRow, (), (account, name, kind, since, until, reason))

struct ReportRow {
  Field id, filed, closed, reporter, account, name, table, line, reason;
};
BOOST_DESCRIBE_STRUCT(ReportRow, (),
                      (id, filed, closed, reporter, account, name, table, line, reason))

/// The statement's $1 is the format of a moment.
template <class Row>
boost::json::array list(db::Connection& connection, std::string_view sql, const auto&... more) {
  connection.script("set time zone 'UTC'");
  const auto rows = connection.query<Row>(sql, R"(YYYY-MM-DD"T"HH24:MI:SS"Z")", more...);
  return boost::json::value_from(rows).as_array();
}

constexpr std::size_t gap = 2;

std::string cell_of(const boost::json::value& value) {
  if (value.is_null()) return "";
  return value.is_string() ? printable(value.get_string()) : std::to_string(value.as_int64());
}

}  // namespace

boost::json::array list_tables(db::Connection& connection) {
  return list<TableRow>(connection, R"(
    select t.id, t.status, summary ->> 'rules', n.name, to_char(t.created_at, $1), live.last_seq, (
      select string_agg(coalesce(seat #>> '{occupant,account,name}', 'AI'), ', ')
      from json_array_elements(summary -> 'seats') as seat
      where seat #>> '{occupant,kind}' is not null)
    from live_tables live join tables t using (id) left join lobby l on l.table_id = t.id
      left join nodes n on n.id::text = live.owner and not n.ended
    where live.tail is not null order by t.created_at, t.id)");
}

boost::json::array list_nodes(db::Connection& connection) {
  return list<NodeRow>(connection, R"(
    select id, name, version, to_char(started_at, $1), to_char(renewed_at + lease, $1),
      case when renewed_at + lease > now() then 'up' else 'silent' end,
      (select count(*) from live_tables where owner = n.id::text and tail is not null)
    from nodes n where not ended order by id)");
}

boost::json::array list_sanctions(db::Connection& connection) {
  return list<SanctionRow>(connection, R"(
    select a.id, a.name, kind, to_char(s.created_at, $1), to_char(s.ends_at, $1), reason
    from sanctions s join accounts a on a.id = s.account_id
    where sanctioned(a.id, kind) order by s.created_at)");
}

boost::json::array list_reports(db::Connection& connection, bool closed_too) {
  return list<ReportRow>(connection, R"(
    select r.id, to_char(r.created_at, $1), to_char(r.closed_at, $1), r.reporter_id, a.id, a.name,
      r.table_id, r.line_text, r.reason
    from reports r join accounts a on a.id = r.account_id
    where $2 or r.closed_at is null order by r.created_at)",
                         closed_too);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (shown.ends_with('\xC2') && byte >= 0x80 && byte < 0xA0) {
      shown.back() = ' ';
    } else {
      shown += byte < ' ' || byte == 0x7F ? ' ' : letter;
    }
  }
  return shown;
}

std::string in_columns(const boost::json::array& objects) {
  std::vector<std::vector<std::string>> rows(1);
  for (const auto& field : objects.front().as_object()) rows[0].emplace_back(field.key());
  for (const auto& object : objects) {
    auto& row = rows.emplace_back();
    for (const auto& field : object.as_object()) row.push_back(cell_of(field.value()));
    std::ranges::replace(row, "", "-");
  }
  std::vector<std::size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      text.append(row[i]).append(widths[i] - row[i].size() + gap, ' ');
    }
    text.append(row.back()).append("\n");
  }
  return text;
}

std::string in_blocks(const boost::json::array& objects) {
  std::string text;
  for (const auto& object : objects) {
    if (!text.empty()) text += '\n';
    for (const auto& field : object.as_object()) {
      const std::string cell = cell_of(field.value());
      if (!cell.empty()) text += std::format("{:10}{}\n", field.key_c_str(), cell);
    }
  }
  return text;
}

}  // namespace sixfold::server::admin
