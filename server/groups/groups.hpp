#pragma once

#include "engine-core/table/json_field.hpp"
#include "server/accounts/caller.hpp"
#include "server/db/pool.hpp"

namespace sixfold::server {

struct GroupRequest {
  std::string name;

  static constexpr JsonField json_fields[]{{.name = "name", .plain = PlainText::line, .most = 60}};
};
BOOST_DESCRIBE_STRUCT(GroupRequest, (), (name))

struct GroupStanding {
  Account account;
  double points = 0;
  int games = 0;
  int wins = 0;
  int place = 0;
};
BOOST_DESCRIBE_STRUCT(GroupStanding, (), (account, points, games, wins, place))

struct Group {
  std::string id;
  std::string name;
  Account host;
  Time created_at = 0;
  std::vector<std::string> tables;
  std::vector<GroupStanding> standings;
};
BOOST_DESCRIBE_STRUCT(Group, (), (id, name, host, created_at, tables, standings))

/// A group is one page for several tables of one host, with standings over their games. Anyone who
/// knows its id may see it, and only its host may change it.
class Groups {
 public:
  static constexpr int max_groups = 20;
  static constexpr int max_tables = 6;
  static constexpr int max_games = 1000;  ///< Those that have been unlinked included.

  explicit Groups(db::Pool& pool) : pool_(pool) {}

  Awaitable<Group> find(std::string id);

  /// Those that the caller hosts, newest first.
  Awaitable<std::vector<Group>> hosted(const Caller& caller);

  Awaitable<Group> create(const Caller& caller, GroupRequest request);
  Awaitable<> remove(const Caller& caller, std::string id);

  /// The caller must host the table too.
  Awaitable<Group> link(const Caller& caller, std::string id, std::string table_id);

  /// With `keep_points`, a finished table stays in the standings.
  Awaitable<Group> unlink(const Caller& caller, std::string id, std::string table_id,
                          bool keep_points);

 private:
  Awaitable<> require_host(const Caller& caller, std::string id);

  db::Pool& pool_;
};

}  // namespace sixfold::server
