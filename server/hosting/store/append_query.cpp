#include "server/hosting/store/append_query.hpp"

#include <set>

#include "server/db/binary_array.hpp"

namespace sixfold::server::sql {
namespace {

// Events must follow the last that is stored. They do not if the database has gone back in time, as
// after a failover to a replica that lagged, and a log with a gap could never be read again. Under
// the same owner and epoch, a log that ends where these events do can only have these very events.
//
// One plan must be good for any size of the tables and of the batch. So `between` stands for "=",
// which leaves an index look-up as the only way to join, and "is true" makes a hashed look-up.
constexpr std::string_view moves_sql = R"(
  with more as (
    select unnest($1::text[]) id, unnest($2::text[]) as owner, unnest($3::bigint[]) epoch,
           unnest($4::integer[]) as after, unnest($5::integer[]) as last, unnest($6::bytea[]) tail,
           unnest($7::bytea[]) chunk
  ), moved as (
    update live_tables t set last_seq = m.last, tail = m.tail, idle_since = null from more m
    where t.id between m.id and m.id and t.owner = m.owner and t.epoch = m.epoch
      and (t.last_seq = m.after
        or t.last_seq = m.last and (m.after > 0 or t.tail is not distinct from m.tail))
    returning m.id, m.last, m.tail is null as over, m.chunk
  ), {}, chunked as (
    insert into log_chunks select id, last, chunk from held where chunk is not null and not over
    on conflict do nothing
  )
  select count(*), case when count(*) < cardinality($1) then array_agg(id) end from held)";

// What only a table's start, its end and its seating need. An account is looked up and locked, so
// one that is deleted meanwhile fails no foreign key.
constexpr std::string_view listings_sql = R"(listing as (
    select ($1)[n] id, ($4)[n] as after, ($5)[n] as last, * from (
      select unnest($8::integer[]) n, unnest($9::text[]) status, unnest($10::boolean[]) settled,
             unnest($11::bigint[]) ended_at, unnest($12::text[]) summary,
             unnest($13::text[]) origin) l
  ), created as (
    insert into tables (id, status, settled, ended_at)
    select id, status, settled, ended_at from listing where after = 0
    on conflict do nothing returning id
  ), begun as (
    insert into live_tables (id, owner, epoch, last_seq, tail)
    select id, ($2)[n], ($3)[n], last, ($6)[n] from listing where id in (select id from created)
  ), held as (
    select * from moved
    union all select id, last, ($6)[n] is null, ($7)[n] from listing join created using (id)
  ), listed as (
    select * from listing where (id in (select id from held)) is true
  ), changed as (
    update tables t set status = l.status, settled = l.settled, ended_at = l.ended_at from listed l
    where t.id between l.id and l.id and t.status <> l.status
  ), summaries as (
    insert into lobby (table_id, seq, summary, origin)
    select id, last, summary::json, origin from listed
    on conflict (table_id) do update set seq = excluded.seq, summary = excluded.summary
  ), named as (
    insert into participants (table_id, seq, account_id, was_id)
    select id, seq, (select a.id from accounts a where a.id = account for key share),
           (select a.id from accounts a where a.id = was for key share)
    from unnest($14::text[], $15::integer[], $16::text[], $17::text[]) as p(id, seq, account, was)
    where (id in (select id from listed)) is true
    on conflict do nothing
  ), whole as (
    insert into logs select id, chunk from held where over on conflict do nothing
  ), superseded as (
    delete from log_chunks where table_id = any(array(select id from held where over))
  ))";

using db::BinaryArray;
using db::Type;

struct MoveColumns {
  void add(NodeId node, const Append& more) {
    const eventlog::LogChange& log = more.log;
    id.add(more.id);
    owner.add(std::to_string(node));
    epoch.add(more.epoch);
    after.add(log.after);
    last.add(log.last);
    tail.add_or_null(log.tail.has_value(), log.tail ? std::string_view(*log.tail) : "");
    if (log.tail) return chunk.add_or_null(!log.chunk.empty(), log.chunk);
    chunk.add(eventlog::compress(log.chunk));
  }

  BinaryArray id{Type::text}, owner{Type::text}, epoch{Type::bigint}, after{Type::integer},
      last{Type::integer}, tail{Type::bytea}, chunk{Type::bytea};
};

struct ListingColumns {
  /// `number` is the append's place in the batch, from 1.
  void add(std::int64_t number, const Append& more, const Append::Listing& listing) {
    place.add(number);
    status.add(name(listing.status));
    // A closed table that is not marked expires.
    settled.add(listing.status == Status::closed && listing.started ? 1 : 0);
    ended_at.add_or_null(listing.status == Status::finished, listing.at);
    summary.add_or_null(!listing.summary.empty(), listing.summary);
    origin.add_or_null(!listing.origin.empty(), listing.origin);
    for (const eventlog::Participant& participant : more.log.participants) {
      named_at.add(more.id);
      named_seq.add(participant.seq);
      account.add(participant.account.value().id);
      was.add_or_null(participant.was.has_value(), participant.was.value_or(""));
    }
  }

  BinaryArray place{Type::integer}, status{Type::text}, settled{Type::boolean},
      ended_at{Type::bigint}, summary{Type::text}, origin{Type::text}, named_at{Type::text},
      named_seq{Type::integer}, account{Type::text}, was{Type::text};
};

}  // namespace

void append_all(db::Connection& connection, std::span<OwnedAppend> batch) {
  static const std::string moves_only = std::format(moves_sql, "held as (select * from moved)");
  static const std::string with_listings = std::format(moves_sql, listings_sql);
  MoveColumns m;
  ListingColumns l;
  for (const auto [index, each] : std::views::enumerate(batch)) {
    m.add(each.owner, each.more);
    if (each.more.listing) l.add(index + 1, each.more, *each.more.listing);
  }

  const auto run = [&](std::string_view statement, auto&... more_columns) {
    return connection.one<std::pair<std::size_t, std::optional<std::vector<TableId>>>>(
        statement, m.id.finish(), m.owner.finish(), m.epoch.finish(), m.after.finish(),
        m.last.finish(), m.tail.finish(), m.chunk.finish(), more_columns.finish()...);
  };
  const auto [count, ids] =
      l.place.empty() ? run(moves_only)
                      : run(with_listings, l.place, l.status, l.settled, l.ended_at, l.summary,
                            l.origin, l.named_at, l.named_seq, l.account, l.was);
  if (count == batch.size()) return;
  const std::set<TableId> held(std::from_range, ids.value_or(std::vector<TableId>()));
  for (OwnedAppend& each : batch) {
    if (!held.contains(each.more.id)) each.outcome = EventLog::Appended::fenced;
  }
}

}  // namespace sixfold::server::sql
