#pragma once

#include "server/accounts/rows.hpp"

// Mutes, blocks, reports and groups.
namespace sixfold::server::sql {

constexpr int max_relations = 500;
constexpr int max_groups = 20;
constexpr int max_group_tables = 6;
constexpr int max_group_games = 1000;  ///< Those that have been unlinked included.

enum class Change { done, not_found, not_host, full, standings_full };

/// `kind` is "mute" or "block". A block includes a mute, so a mute leaves it standing.
Change set_relation(Database& database, const std::string& account_id, const std::string& other_id,
                    const std::string& kind);
void clear_relation(Database& database, const std::string& account_id, const std::string& other_id);

/// An array of Relation.
Json relations(Database& database, const std::string& account_id);

struct Report {
  std::string id;
  std::string reporter_id;
  std::string account_id;
  std::string reason;
  std::optional<std::string> table;
  std::optional<std::string> line;  ///< The id of a chat line.
};

/// Stores a report, or says which of "account", "table" and "line" does not exist. The line must
/// be the reported account's.
std::optional<std::string> add_report(Database& database, const Report& report);

/// False if the host has `max_groups`.
bool add_group(Database& database, const std::string& id, const std::string& host_id,
               const std::string& name);
void delete_group(Database& database, const std::string& id);
std::optional<std::string> group_host(Database& database, const std::string& id);

/// Links a table that the group's host hosts.
Change link_table(Database& database, const std::string& group_id, const std::string& table_id);

/// With `keep_points`, a finished table stays in the standings.
void unlink_table(Database& database, const std::string& group_id, const std::string& table_id,
                  bool keep_points);

/// A Group.
std::optional<Json> group(Database& database, const std::string& id);

/// An array of Group.
Json groups_of(Database& database, const std::string& host_id);

}  // namespace sixfold::server::sql
