#pragma once

#include <set>

#include "engine-core/table/json_field.hpp"
#include "server/accounts/caller.hpp"
#include "server/db/pool.hpp"
#include "server/runtime/rate_limiter.hpp"

namespace sixfold::server {

/// A block includes a mute.
BOOST_DEFINE_ENUM_CLASS(RelationKind, mute, block)

struct Relation {
  Account account;
  RelationKind kind = RelationKind::mute;
};
BOOST_DESCRIBE_STRUCT(Relation, (), (account, kind))

struct ReportRequest {
  std::string account;
  std::string reason;
  std::optional<std::string> table;
  std::optional<int> line;  ///< The id of one of the account's lines of chat.

  static constexpr JsonField json_fields[]{
      {.name = "account", .plain = PlainText::line, .most = 64},
      {.name = "reason", .plain = PlainText::lines, .most = 1000},
      {.name = "table", .plain = PlainText::line, .most = 64},
      {.name = "line", .least = 1}};
};
BOOST_DESCRIBE_STRUCT(ReportRequest, (), (account, reason, table, line))

/// What people do about each other: mutes, blocks and reports.
class Moderation {
 public:
  static constexpr int max_relations = 500;

  using OnBlock = std::function<void(const Account& blocker, const std::string& other_id)>;

  Moderation(db::Pool& pool, int rate_scale) : pool_(pool), scale_(rate_scale) {}

  /// Sets what is called once a block is stored.
  void on_block(OnBlock handler) { on_block_ = std::move(handler); }

  Awaitable<std::vector<Relation>> relations(const Caller& caller);

  /// A mute leaves a block standing.
  Awaitable<> set_relation(const Caller& caller, std::string other_id, RelationKind kind);
  Awaitable<> clear_relation(const Caller& caller, std::string other_id);

  /// Gives the report's id.
  Awaitable<std::string> report(const Caller& caller, ReportRequest request);

  // A block that these two miss comes to `on_block` after they have answered.

  /// The ids of the accounts that block this one, or that it blocks.
  Awaitable<std::set<std::string>> blocks_of(std::string account_id);

  /// Those of the accounts that exist and have no block, either way, with the inviter.
  Awaitable<std::vector<Account>> invitees(std::vector<std::string> ids, std::string inviter_id);

 private:
  db::Pool& pool_;
  OnBlock on_block_ = [](const auto&... /*accounts*/) {};
  int scale_;
  RateLimiter reports_by_address_{{60, 60'000}, scale_};
  RateLimiter reports_by_account_{{10, 600'000}, scale_};
};

}  // namespace sixfold::server
