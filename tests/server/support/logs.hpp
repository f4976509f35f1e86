#pragma once

#include "engine-core/table/decide.hpp"
#include "server/hosting/event_log.hpp"
#include "tests/engine-core/table/fixtures.hpp"

namespace sixfold::test {

/// A chess game between Ann and Bob, which gives what there is to store after each command.
struct LoggedGame {
  explicit LoggedGame(const TableId& id) : table(id) {}

  server::Append send(const Account& author, CommandBody body) {
    const Seq before = table.seq();
    const Command command{author, 0, "c" + std::to_string(before), std::move(body), before % 7};
    execute(table, command, time += 37 * before).value();
    return {
        table.id(), server::first_epoch, encoder.encode(table, before),
        server::Append::Listing{table.status(), table.started(), time, table.live() ? "{}" : ""}};
  }

  server::Append create() { return send(fixtures::ann(), fixtures::new_table("chess")); }
  server::Append join() { return send(fixtures::bob(), command::Sit{}); }
  server::Append resign() { return send(fixtures::bob(), command::Resign{}); }

  server::Append move() {
    const auto actions = table.game().legal_actions();
    const command::Act act{table.seq(), actions[table.seq() % actions.size()].action};
    server::Append more = send(*table.mover().person(), act);
    more.listing.reset();
    return more;
  }

  Table table;
  server::eventlog::LogEncoder encoder;
  Time time = 1'800'000'000'000;
};

}  // namespace sixfold::test
