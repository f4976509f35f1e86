#include "server/app/admin/listings.hpp"

#include <utility>

namespace sixfold::server::sql {
namespace {

struct Query {
  std::vector<std::pair<std::string, std::string>> columns;  ///< Each with its expression.
  std::string from;

  [[nodiscard]] std::string text() const {
    std::string selected;
    for (const auto& [name, expression] : columns) {
      selected.append(selected.empty() ? "select " : ", ").append(expression);
      selected.append(" as \"").append(name).append("\"");
    }
    return selected + " from " + from;
  }
};

std::string utc(const std::string& moment) {
  return "to_char(" + moment + R"( at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"'))";
}

Query tables() {
  return {{{"id", "t.id"},
           {"status", "t.status"},
           {"rules", "summary ->> 'rules'"},
           {"node", "n.name"},
           {"created", utc("t.created_at")},
           {"events", "t.last_seq"},
           {"players", R"((
              select string_agg(coalesce(seat #>> '{occupant,account,name}', 'AI'), ', ')
              from json_array_elements(summary -> 'seats') as seat
              where seat #>> '{occupant,kind}' is not null))"}},
          R"(tables t left join lobby l on l.table_id = t.id
               left join nodes n on n.id::text = t.owner and not n.ended
             where t.status in ('waiting', 'playing') order by t.created_at, t.id)"};
}

Query nodes() {
  return {{{"id", "n.id"},
           {"name", "n.name"},
           {"version", "n.version"},
           {"started", utc("n.started_at")},
           {"lease_ends", utc("(n.renewed_at + n.lease)")},
           {"state", "case when n.renewed_at + n.lease > now() then 'up' else 'silent' end"},
           {"tables", R"((
              select count(*) from tables
              where owner = n.id::text and status in ('waiting', 'playing')))"}},
          "nodes n where not n.ended order by n.id"};
}

Query sanctions() {
  return {{{"account", "a.id"},
           {"name", "a.name"},
           {"kind", "kind"},
           {"since", utc("s.created_at")},
           {"until", utc("s.ends_at")},
           {"reason", "reason"}},
          R"(sanctions s join accounts a on a.id = s.account_id
             where sanctioned(a.id, kind) order by s.created_at)"};
}

Query reports(const std::string& condition) {
  return {{{"id", "r.id"},
           {"filed", utc("r.created_at")},
           {"closed", utc("r.closed_at")},
           {"reporter", "r.reporter_id"},
           {"account", "a.id"},
           {"name", "a.name"},
           {"table", "r.table_id"},
           {"line", "r.line_text"},
           {"reason", "r.reason"}},
          "reports r join accounts a on a.id = r.account_id where " + condition +
              " order by r.created_at"};
}

Query query_for(Listing listing) {
  switch (listing) {
    case Listing::tables:
      return tables();
    case Listing::nodes:
      return nodes();
    case Listing::sanctions:
      return sanctions();
    case Listing::open_reports:
      return reports("r.closed_at is null");
    case Listing::all_reports:
      return reports("true");
  }
  std::unreachable();
}

}  // namespace

Database::Rows list(Database& database, Listing listing) {
  const Query query = query_for(listing);
  Database::Rows rows = database.run(query.text());
  auto& names = *rows.emplace(rows.begin());
  for (const auto& column : query.columns) names.push_back(column.first);
  return rows;
}

std::string list_as_json(Database& database, Listing listing) {
  return database.run("select coalesce(json_agg(listed), '[]') from (" + query_for(listing).text() +
                      ") as listed")[0][0];
}

}  // namespace sixfold::server::sql
