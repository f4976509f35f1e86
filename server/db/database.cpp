#include "server/db/database.hpp"

namespace sixfold::server {

Database::Rows Database::run(std::string_view sql, const std::vector<Parameter>& parameters) {
  std::vector<db::Parameter> values;
  for (const auto& each : parameters)
    std::visit([&](const auto& value) { values.emplace_back(db::encode(value)); }, each);
  const db::Reply reply = values.empty() ? script(sql) : send(sql, values);
  Rows rows(reply.columns == 0 ? reply.rows : reply.fields.size() / reply.columns);
  for (std::size_t i = 0; i < reply.fields.size(); ++i)
    rows[i / reply.columns].push_back(reply.fields[i].value_or(""));
  return rows;
}

}  // namespace sixfold::server
