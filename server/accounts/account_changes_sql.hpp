#pragma once

#include <vector>

#include "engine-core/table/event.hpp"
#include "server/accounts/rows.hpp"

// Deleting an account, and giving a guest's games to a member. Either takes effect in one short
// transaction, and leaves work that grows with the number of games to be done in batches.
// A new table with personal data belongs here, and in personal_data.hpp.
namespace sixfold::server::sql {

/// A change that some tables may not know of yet.
struct AccountChange {
  enum class Kind {
    renamed,  ///< It has registered, or become a bot.
    merged,   ///< It was a guest, who has logged in as `heir`.
    deleted,
  };

  Kind kind = Kind::renamed;
  std::string account_id;
  Account heir;         ///< Who is to be shown in its place.
  std::string version;  ///< Tells it from a later change of the same account.
};

/// Ends the account's logins and tokens, and frees its name.
void begin_deletion(Database& database, const std::string& account_id);

/// Ends a guest's login, and gives the member its groups, mutes, blocks, reports and sanctions.
/// Does nothing if that is no guest any more, or has been given to someone already.
void begin_merge(Database& database, const std::string& guest_id, const std::string& member_id);

std::optional<AccountChange> change_of(Database& database, const std::string& account_id);

/// Some that are due. They are due again after as long as they have waited so far.
std::vector<AccountChange> claim_changes(Database& database);

struct NamingTable {
  TableId id;
  bool live = false;
};

/// The tables with an event that names the account.
std::vector<NamingTable> tables_naming(Database& database, const std::string& account_id);

/// Writes the heir over the account, in the events and results of these tables. A merge leaves out
/// games that both took part in, and tables with no result that have not had its event. False if
/// one of them has finished and has no result yet.
bool rewrite_tables(Database& database, const AccountChange& change,
                    const std::vector<TableId>& ids);

/// Gives the heir, or deletes, some of the account's lines of chat. False once none is left.
bool rewrite_some_chat(Database& database, const AccountChange& change);

/// Forgets the change. A deleted account goes with it, and all that it still had.
void end_change(Database& database, const AccountChange& change);

}  // namespace sixfold::server::sql
