#include "server/exports/account_export.hpp"

#include <boost/json/serialize.hpp>

#include "engine-core/game/records/json.hpp"
#include "engine-core/table/event_json.hpp"
#include "server/accounts/accounts_sql.hpp"
#include "server/accounts/sessions.hpp"
#include "server/groups/groups.hpp"
#include "server/moderation/moderation.hpp"
#include "server/ratings/results.hpp"
#include "server/tournaments/tournament_lists.hpp"

namespace sixfold::server {
namespace {

struct LoginRow {
  std::string id;
  Time created_at = 0;
};
BOOST_DESCRIBE_STRUCT(LoginRow, (), (id, created_at))

struct RatingRow {
  std::string rules, speed;
  double rating = 0, deviation = 0, volatility = 0;
  int games = 0;
  Time rated_at = 0;
};
BOOST_DESCRIBE_STRUCT(RatingRow, (), (rules, speed, rating, deviation, volatility, games, rated_at))

struct ReportRow {
  std::string id, account, reason;
  std::optional<std::string> table;
  Time at = 0;
};
BOOST_DESCRIBE_STRUCT(ReportRow, (), (id, account, reason, table, at))

struct LineRow {
  std::int64_t id = 0;
  std::string room, text;
  Time at = 0;
};
BOOST_DESCRIBE_STRUCT(LineRow, (), (id, room, text, at))

struct SubscriptionRow {
  std::string endpoint;
  Time created_at = 0;
};
BOOST_DESCRIBE_STRUCT(SubscriptionRow, (), (endpoint, created_at))

struct OwnPuzzleRow {
  std::string id, table, rules, position, moves;
};
BOOST_DESCRIBE_STRUCT(OwnPuzzleRow, (), (id, table, rules, position, moves))

struct AttemptRow {
  std::int64_t id = 0;
  std::string puzzle, game;
  bool solved = false;
  std::optional<double> rating;
  Time at = 0;
};
BOOST_DESCRIBE_STRUCT(AttemptRow, (), (puzzle, game, solved, rating, at))

/// An entry of the audit log. It names no other account, and a sanction's reason is for staff.
struct ActRow {
  std::int64_t id = 0;
  std::string act;
  bool by_you = false;
  std::optional<std::string> detail;
  Time at = 0;
};
BOOST_DESCRIBE_STRUCT(ActRow, (), (act, by_you, detail, at))

/// The parts that no feature shows in full.
Result<boost::json::object> read_own_rows(db::Connection& db, const std::string& id) {
  const auto head = db.find<std::pair<Account, Time>>(
      "select" + sql::account_columns + ", millis(created_at) from accounts a where id = $1", id);
  if (!head) return no_such("account");
  const char* logins =
      "select id, millis(created_at) from sessions where account_id = $1 order by created_at";
  const char* ratings = R"(
    select rules, speed, rating, deviation, volatility, games, millis(rated_at) from ratings
    where account_id = $1 order by rules, speed)";
  const char* reports = R"(
    select id, account_id, reason, table_id, millis(created_at) from reports
    where reporter_id = $1 order by created_at)";
  const char* tables = "select distinct table_id from participants where account_id = $1";
  const std::string follows =
      "select" + sql::account_columns +
      "from follows join accounts a on a.id = other_id where account_id = $1";
  const char* subscriptions =
      "select endpoint, millis(created_at) from push_subscriptions where account_id = $1";
  const char* puzzles =
      "select id, table_id, rules, position, moves from puzzles where owner_id = $1";
  return boost::json::object{
      {"account", to_json(head->first)},
      {"role", db.one<std::string>("select role from accounts where id = $1", id)},
      {"follows", to_json(db.query<Account>(follows, id))},
      {"push_subscriptions", to_json(db.query<SubscriptionRow>(subscriptions, id))},
      {"own_puzzles", to_json(db.query<OwnPuzzleRow>(puzzles, id))},
      {"created_at", head->second},
      {"logins", to_json(db.query<LoginRow>(logins, id))},
      {"ratings", to_json(db.query<RatingRow>(ratings, id))},
      {"reports", to_json(db.query<ReportRow>(reports, id))},
      {"tables", to_json(db.query<TableId>(tables, id))}};
}

/// Adds a list that has no limit to the text of an open object. It is read and written a page at a
/// time, so that neither other downloads nor the loop wait for all of it.
template <class Row>
Awaitable<> add_pages(
    std::string& text, const char* name,
    std::function<Awaitable<std::vector<Row>>(std::optional<std::int64_t> after)> read) {
  text += std::format(R"(,"{}":[)", name);
  for (std::optional<std::int64_t> last;;) {
    CO_TRY_ASSIGN(const auto page, co_await read(last));
    if (page.empty()) break;
    for (const Row& row : page) {
      text.append(text.back() == '[' ? "" : ",").append(boost::json::serialize(to_json(row)));
    }
    last = page.back().id;
  }
  text += ']';
  co_return Result<void>();
}

}  // namespace

Awaitable<std::string> AccountExport::collect(const Caller& caller) {
  CO_TRY(caller.require(Scope::manage));
  const std::string& id = caller.account().id;
  CO_TRY(downloads_.count(caller));
  CO_TRY(by_account_.spend(id, "exports of your account"));

  CO_TRY_ASSIGN(auto data,
                co_await pool_.run(db::Queue::downloads, std::bind_back(read_own_rows, id)));
  CO_TRY_ASSIGN(const auto tokens, co_await sources_.sessions.tokens(caller));
  CO_TRY_ASSIGN(const auto relations, co_await sources_.moderation.relations(caller));
  CO_TRY_ASSIGN(const auto groups, co_await sources_.groups.hosted(caller));
  CO_TRY_ASSIGN(const auto tournaments, co_await sources_.tournaments.own(caller));
  data["tournaments"] = to_json(tournaments);
  data["tokens"] = to_json(tokens);
  data["relations"] = to_json(relations);
  data["groups"] = to_json(groups);

  const auto games = std::bind_front(&Results::own_games, &sources_.results, std::cref(caller));
  const auto pages_of = [&]<class Row>(const char* query) {
    return [&, query](std::optional<std::int64_t> after) {
      return pool_.query<Row>(db::Queue::downloads, query, id, after.value_or(0));
    };
  };
  const auto lines = pages_of.operator()<LineRow>(R"(
    select id, room, text, millis(said_at) from chat_lines
    where author_id = $1 and id > $2 order by id limit 2000)");
  const auto attempts = pages_of.operator()<AttemptRow>(R"(
    select id, puzzle_id, game, solved, rating, millis(at) from puzzle_attempts
    where account_id = $1 and id > $2 order by id limit 2000)");
  const auto acts = pages_of.operator()<ActRow>(R"(
    select id, act, actor_id is not distinct from $1,
      case when coalesce(account_id, $1) = $1 and act not in ('ban', 'mute') then detail end,
      millis(at)
    from audit_log where $1 in (actor_id, account_id) and id > $2 and act <> 'close-report'
    order by id limit 2000)");
  std::string text = records::compact_json_text(data);
  text.pop_back();  // The closing brace.
  CO_TRY(co_await add_pages<GameResult>(text, "games", games));
  CO_TRY(co_await add_pages<LineRow>(text, "chat", lines));
  CO_TRY(co_await add_pages<AttemptRow>(text, "puzzle_attempts", attempts));
  CO_TRY(co_await add_pages<ActRow>(text, "staff_acts", acts));
  co_return std::move(text) + "}";
}

}  // namespace sixfold::server
