#pragma once

#include "server/accounts/accounts_sql.hpp"

namespace sixfold::server {

struct ChatLine {
  std::int64_t id = 0;  ///< Rises with time.
  Account author;
  std::string text;
  Time at = 0;
};
BOOST_DESCRIBE_STRUCT(ChatLine, (), (id, author, text, at))

/// A statement that gives a ChatLine a row. `choice` goes on from `select * from chat_lines`.
inline std::string select_lines(std::string_view choice) {
  return std::format(R"(
    select c.id, {}, c.text, millis(c.said_at)
    from (select * from chat_lines {}) as c join accounts a on a.id = c.author_id order by c.id)",
                     sql::account_columns, choice);
}

}  // namespace sixfold::server
