#include "server/accounts/account_export.hpp"

#include <boost/json/serialize.hpp>

#include "engine-core/table/event_json.hpp"
#include "server/accounts/accounts_sql.hpp"

namespace sixfold::server {
namespace {

struct ExportedLogin {
  std::string id;
  Time created_at = 0;
};
BOOST_DESCRIBE_STRUCT(ExportedLogin, (), (id, created_at))

struct ExportedLine {
  std::int64_t id = 0;
  std::string room;
  std::string text;
  Time at = 0;
};
BOOST_DESCRIBE_STRUCT(ExportedLine, (), (id, room, text, at))

}  // namespace

void ExportLists::append(const std::string& name, const boost::json::value& items) {
  std::string& text = texts_[name];
  for (const auto& item : items.as_array()) {
    text.append(text.empty() ? "" : ",").append(boost::json::serialize(item));
  }
}

AccountExport::AccountExport(db::Pool& pool, ApiTokens& tokens, DownloadLimit& downloads,
                             std::vector<Part> parts, int rate_scale)
    : pool_(pool),
      tokens_(tokens),
      downloads_(downloads),
      parts_(std::move(parts)),
      by_account_({3, 60'000}, rate_scale) {}

Awaitable<std::string> AccountExport::collect(const Caller& caller) {
  CO_TRY(caller.require(Scope::manage));
  const std::string& id = caller.account().id;
  CO_TRY(downloads_.count(caller));
  CO_TRY(by_account_.spend(id, "exports of your account"));
  const auto query =
      "select" + sql::account_columns + ", millis(created_at) from accounts a where id = $1";
  CO_TRY_ASSIGN(const auto head,
                co_await pool_.find<std::pair<Account, Time>>(db::Queue::downloads, query, id));
  if (!head) co_return no_such("account");

  ExportLists lists;
  CO_TRY(co_await add_sessions(caller, lists));
  for (const Part& part : parts_) CO_TRY(co_await part(caller, lists));
  CO_TRY(co_await add_chat(caller, lists));
  CO_TRY_ASSIGN(const auto tables,
                co_await pool_.query<TableId>(
                    db::Queue::downloads,
                    "select distinct table_id from participants where account_id = $1", id));
  lists.append("tables", to_json(tables));

  std::string text = std::format(R"({{"account":{},"created_at":{})",
                                 boost::json::serialize(to_json(head->first)), head->second);
  for (const auto& [name, items] : lists.texts_) text += std::format(R"(,"{}":[{}])", name, items);
  co_return std::move(text) + "}";
}

Awaitable<> AccountExport::add_sessions(const Caller& caller, ExportLists& lists) {
  CO_TRY_ASSIGN(
      const auto logins,
      co_await pool_.query<ExportedLogin>(
          db::Queue::downloads,
          "select id, millis(created_at) from sessions where account_id = $1 order by created_at",
          caller.account().id));
  CO_TRY_ASSIGN(const auto tokens, co_await tokens_.list(caller));
  lists.append("logins", to_json(logins));
  lists.append("tokens", to_json(tokens));
  co_return Result<void>();
}

Awaitable<> AccountExport::add_chat(const Caller& caller, ExportLists& lists) {
  for (std::int64_t after = 0;;) {
    CO_TRY_ASSIGN(const auto page, co_await pool_.query<ExportedLine>(db::Queue::downloads, R"(
      select id, room, text, millis(said_at) from chat_lines
      where author_id = $1 and id > $2 order by id limit 2000)",
                                                                      caller.account().id, after));
    lists.append("chat", to_json(page));
    if (page.empty()) co_return Result<void>();
    after = page.back().id;
  }
}

}  // namespace sixfold::server
