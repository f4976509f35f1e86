#pragma once

#include <vector>

#include "engine-core/table/event.hpp"
#include "server/db/connection.hpp"

// Deleting an account, and giving a guest's games to a member. Either takes effect in one short
// transaction, and leaves work that grows with the number of games to be done in batches.
// A new table with personal data belongs here, and in the account's export.
namespace sixfold::server::sql {

/// A change that some tables may not know of yet.
struct AccountChange {
  std::string account_id;
  /// Itself, if it has registered or become a bot; the member, if it was a guest who has logged in;
  /// nobody, if it is deleted.
  std::optional<Account> heir;
  std::string version;  ///< Tells it from a later change of the same account.

  [[nodiscard]] bool merged() const { return heir && heir->id != account_id; }
  [[nodiscard]] Account shown() const { return heir.value_or(deleted_account()); }
};

/// Ends the account's logins and tokens, and frees its name.
void begin_deletion(db::Connection& db, const std::string& account_id);

/// Ends a guest's login, and gives the member its groups, mutes, blocks, reports and sanctions.
/// Does nothing if that is no guest any more, or has been given to someone already.
void begin_merge(db::Connection& db, const std::string& guest_id, const std::string& member_id);

std::optional<AccountChange> change_of(db::Connection& db, const std::string& account_id);

/// Some that are due. They are due again after as long as they have waited so far.
std::vector<AccountChange> claim_changes(db::Connection& db);

struct NamingTable {
  TableId id;
  bool live = false;
};

/// The tables with an event that names the account.
std::vector<NamingTable> tables_naming(db::Connection& db, const std::string& account_id);

bool has_unsettled_game(db::Connection& db, const std::string& account_id);

/// Gives the heir some of the account's tables and lines of chat. With no heir the tables name
/// nobody, and the lines go. A merge leaves out games that both took part in, and tables with no
/// result that have not had its event. False once nothing is left.
bool hand_over_some(db::Connection& db, const AccountChange& change);

/// Forgets the change. A deleted account goes with it, and all that it still had.
void end_change(db::Connection& db, const AccountChange& change);

}  // namespace sixfold::server::sql
