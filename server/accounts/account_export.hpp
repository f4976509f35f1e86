#pragma once

#include <map>

#include <boost/json/fwd.hpp>

#include "server/accounts/api_tokens.hpp"
#include "server/accounts/download_limit.hpp"

namespace sixfold::server {

/// The lists of an export. Each page is written as it comes, so that a large account does not hold
/// up the loop.
class ExportLists {
 public:
  /// Adds the items of an array to the list with this name.
  void append(const std::string& name, const boost::json::value& items);

 private:
  friend class AccountExport;

  std::map<std::string, std::string> texts_;  ///< Without their brackets.
};

/// All that is stored about one account. A new table with personal data belongs in a Part, and in
/// account_changes_sql.hpp.
class AccountExport {
 public:
  /// Adds what a feature keeps. It reads long lists by pages, so that other downloads come between.
  using Part = std::function<Awaitable<>(const Caller&, ExportLists&)>;

  AccountExport(db::Pool& pool, ApiTokens& tokens, DownloadLimit& downloads,
                std::vector<Part> parts, int rate_scale);

  /// The text of an AccountExport of openapi.json.
  Awaitable<std::string> collect(const Caller& caller);

 private:
  Awaitable<> add_sessions(const Caller& caller, ExportLists& lists);
  Awaitable<> add_chat(const Caller& caller, ExportLists& lists);

  db::Pool& pool_;
  ApiTokens& tokens_;
  DownloadLimit& downloads_;
  std::vector<Part> parts_;
  RateLimiter by_account_;
};

}  // namespace sixfold::server
