#include "server/rest/live_tables.hpp"

#include "server/tables/offered_rules.hpp"

namespace sixfold::server {
namespace {

/// Such as " with Ada, Bob and the AI". Empty for one who is alone.
std::string company_text(const TableSummary& table, const Account& own) {
  std::vector<std::string> names;
  bool ai = false;
  for (const Seat& seat : table.seats) {
    const Account* person = seat.holder();
    if (person != nullptr && person->id != own.id) names.push_back(person->name);
    ai |= seat.ai() != nullptr;
  }
  if (ai) names.emplace_back("the AI");
  std::string text;
  for (const std::string& name : names) {
    text.append(text.empty() ? " with " : &name == &names.back() ? " and " : ", ").append(name);
  }
  return text;
}

}  // namespace

Result<void> require_no_live_table(const Services& services, const Account& account) {
  const auto id = services.lobby.table_held_by(account);
  if (!id) return {};
  const TableSummary& table = *services.lobby.find(*id);
  const auto rules = find_offered(services.rules, table.rules);
  const std::string what = (rules ? " of " + rules->title : "") + company_text(table, account);
  return refuse(ErrorCode::still_playing,
                table.status == Status::playing
                    ? "your game" + what + " is still on: finish it first"
                    : "your table" + what + " is still open: leave or close it first");
}

}  // namespace sixfold::server
