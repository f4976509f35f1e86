#include "server/app/admin/orders.hpp"

namespace sixfold::server::admin {

Orders orders_after(db::Connection& connection, std::optional<std::int64_t> after) {
  return connection.one<Orders>(R"(
    select
      (select coalesce(max(id), 0) from operator_orders),
      array(select subject from operator_orders where kind = 'end-sessions' and id > $1),
      array(select subject from operator_orders o join tables t on t.id = subject
            where kind = 'end-table' and t.status in ('waiting', 'playing')),
      (select text from announcement where ends_at > now()),
      (select count(*) from reports where closed_at is null),
      (select coalesce(max(version), 0) from migrations))",
                                after);
}

void add_order(db::Connection& connection, std::string_view kind, const std::string& subject) {
  // Orders must commit in the order of their ids, or a server would pass one by.
  connection.script("lock table operator_orders in exclusive mode");
  connection.execute("insert into operator_orders (kind, subject) values ($1, $2)", kind, subject);
}

}  // namespace sixfold::server::admin
