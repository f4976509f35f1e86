#include "server/people_store/account_store.hpp"

namespace sixfold::server {

void StoredAccounts::add_guest(Account account, std::string token_digest, OnAnswer<void> done) {
  reader_.ask<void>(
      [account = std::move(account), digest = std::move(token_digest)](Database& database) {
        database.run(R"(
          with account as (insert into accounts (id, name) values ($1, $2) on conflict do nothing)
          insert into sessions (token_digest, account_id) values ($3, $1) on conflict do nothing)",
                     {account.id, account.name, digest});
      },
      std::move(done));
}

void StoredAccounts::find_session(std::string token_digest, OnAnswer<std::optional<Account>> done) {
  reader_.ask<std::optional<Account>>(
      [digest = std::move(token_digest)](Database& database) -> std::optional<Account> {
        const auto rows = database.run(
            "select id, name from sessions join accounts on id = account_id where token_digest = "
            "$1",
            {digest});
        if (rows.empty()) return std::nullopt;
        return Account{rows[0][0], rows[0][1]};
      },
      std::move(done));
}

}  // namespace sixfold::server
