#include "server/hosting/store/lease.hpp"

#include <algorithm>

#include "server/runtime/log.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t secret_length = 32;

// A renewal does not wait for the disk, so a slow disk costs no lease. One that a crash loses only
// makes last_up earlier. A lock lasts as long as its connection, so both are taken again.
constexpr std::string_view renew_sql = R"(
  update nodes set renewed_at = now(), last_up = $2,
    steady_since = case when $3 or now() - renewed_at > '2.5 s' then now() else steady_since end
  where id = $1 and not ended
  returning pg_try_advisory_lock_shared(hashtextextended('sixfold server', 0)),
    pg_try_advisory_lock(hashtextextended('sixfold node ' || id, 0)),
    set_config('synchronous_commit', 'off', true))";

// A node whose lock is free has lost its connection, and gets only the time to make a new one. At
// a start it gets none, so that a server that was killed finds its own tables free.
constexpr std::string_view end_others_sql = R"(
  update nodes as other set ended = true
  from nodes as me
  where me.id = $1 and not me.ended and other.id <> me.id and not other.ended and case
    when me.renewed_at - greatest(other.renewed_at, me.steady_since) > other.lease then true
    when $2 or me.renewed_at - greatest(other.renewed_at, me.steady_since) > '1.5 s'
      then pg_try_advisory_xact_lock(hashtextextended('sixfold node ' || other.id, 0))
    else false end
  returning other.id, other.name, other.channel)";

}  // namespace

std::string listener_name(const std::string& channel) {
  return "sixfold relay " + digest_text(channel, secret_length);
}

Lease::Lease(db::Connection& connection, LeaseTerms terms)
    : connection_(connection),
      terms_(std::move(terms)),
      channel_("sixfold_" + random_text(secret_length)) {}

Roster Lease::begin() {
  join();
  end_others(true);
  return read_roster();
}

Roster Lease::keep(Time last_up) {
  try {
    if (!ended_ && (interrupted_ || now() - renewed_at_ >= renewal_interval)) {
      renewed_at_ = now();
      if (!renew(last_up)) join();
      end_others(false);
    }
    Roster roster = read_roster();
    if (!ended_ && !std::ranges::contains(roster.nodes, id_, &Node::id)) {
      join();
      roster = read_roster();
    }
    interrupted_ = false;
    return roster;
  } catch (const std::exception&) {
    interrupted_ = true;
    throw;
  }
}

void Lease::end(Time last_up) {
  ended_ = true;
  connection_.execute("update nodes set ended = true, last_up = $2 where id = $1 and not ended",
                      id_, last_up);
}

void Lease::join() {
  const auto row = connection_.find<std::pair<NodeId, std::string>>(R"(
    insert into nodes (name, version, channel, lease, last_up)
    select $1, $2, $3, $4::integer * interval '1 ms', $5
    where pg_try_advisory_lock_shared(hashtextextended('sixfold server', 0))
    returning id, pg_advisory_lock(hashtextextended('sixfold node ' || id, 0)))",
                                                                    terms_.name, terms_.version,
                                                                    channel_, terms_.length, now());
  if (!row) throw std::runtime_error("it is being restored");
  id_ = row->first;
  renewed_at_ = now();
}

bool Lease::renew(Time last_up) const {
  const auto row =
      connection_.find<std::tuple<bool, bool, std::string>>(renew_sql, id_, last_up, interrupted_);
  if (row && !std::get<0>(*row)) throw std::runtime_error("it is being restored");
  return row.has_value();
}

void Lease::end_others(bool starting) const {
  using Ended = std::tuple<std::string, std::string, std::string>;
  for (const auto& [id, name, channel] : connection_.query<Ended>(end_others_sql, id_, starting)) {
    log::warning("a node has gone silent; its lease is ended", {{"node", id}, {"name", name}});
    // A listener that reads nothing would make PostgreSQL keep every later notification.
    connection_.execute(R"(
      select pg_terminate_backend(pid) from pg_stat_activity
      where application_name = $1 and usename = current_user and datname = current_database())",
                        listener_name(channel));
  }
}

Roster Lease::read_roster() const {
  return {id_,
          connection_.query<Node>("select id, channel from nodes where not ended order by id")};
}

}  // namespace sixfold::server
