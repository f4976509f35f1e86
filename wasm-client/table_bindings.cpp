// The table of engine-core, as JavaScript sees it. Events go in, and views come out, as JSON text.

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <boost/json/serialize.hpp>
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "engine-core/game/records/json.hpp"
#include "engine-core/table/event_json.hpp"
#include "engine-core/table/local_table.hpp"
#include "engine-core/table/timing.hpp"
#include "engine-core/table/view.hpp"
#include "wasm-client/game_values.hpp"
#include "wasm-client/plain_values.hpp"
#include "wasm-client/setup.hpp"

namespace sixfold::wasm {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(LocalTableOrError)
EMSCRIPTEN_DECLARE_VAL_TYPE(MaybeError)
EMSCRIPTEN_DECLARE_VAL_TYPE(Levels)
EMSCRIPTEN_DECLARE_VAL_TYPE(Steps)

/// Skips an event that it cannot read, which is a later release's. So a table's own numbers may
/// fall behind the server's.
void apply_event(Table& table, const std::string& text) {
  // The module has this parser for rules files, and `json::parse` would add a second.
  const auto json = records::parse_json(text, {.bytes = text.size(), .values = text.size()});
  if (!json) return;
  auto event = read_input<Event>(*json, Sender::server);
  if (!event) return;
  event->seq = table.seq() + 1;
  table.apply(*std::move(event));
}

std::string view_text(const Table& table, Seq shown) {
  return boost::json::serialize(view_of(table, shown));
}

std::vector<int> clocks_at_step(const Table& table, std::size_t steps) {
  const auto clocks = clocks_after(table, std::min(steps, table.game().steps().size()));
  return {clocks.begin(), clocks.end()};
}

LocalTableOrError open_local_table(const Setup& setup, const Levels& levels) {
  return LocalTableOrError(value_or_error(start_game(setup).transform([&](const auto& game) {
    // The rules are named as they were stored, and not as this release would write them.
    event::Created created{.rules = text_of(setup, "rules"),
                           .position = game->setup().position,
                           .sides = game->setup().sides,
                           .rounds = game->setup().rounds.value_or(game::Setup::no_round_limit),
                           .goal = game->setup().goal.value_or(game::Setup::no_goal)};
    if (setup["profile"].isString()) created.profile = text_of(setup, "profile");
    return std::make_unique<LocalTable>(std::move(created),
                                        emscripten::vecFromJSArray<int>(levels));
  })));
}

MaybeError error_of(const Result<void>& result) {
  return MaybeError(result ? emscripten::val::undefined() : to_js(result.error()));
}

template <auto command, class... Arguments>
MaybeError local_command(LocalTable& local, Arguments... arguments) {
  return error_of((local.*command)(std::move(arguments)...));
}

MaybeError load_steps(LocalTable& local, const Steps& steps, bool auto_claim) {
  return error_of(local.load(emscripten::vecFromJSArray<std::string>(steps), auto_claim));
}

std::string local_view_text(const LocalTable& local, Seq shown) {
  boost::json::object view = view_of(local.table(), shown);
  if (const Seat* own = local.own_seat()) view["account"] = own->person()->id;
  view["canStop"] = local.can_stop();
  view["canUndo"] = local.can_undo();
  return boost::json::serialize(view);
}

std::string local_update_text(const LocalTable& local) { return update_text(local.table(), {}, 0); }

}  // namespace

EMSCRIPTEN_BINDINGS(table) {
  emscripten::register_type<LocalTableOrError>("LocalTable | Error");
  emscripten::register_type<MaybeError>("Error | undefined");
  emscripten::register_type<Levels>("readonly number[]");
  emscripten::register_type<Steps>("readonly string[]");
  emscripten::class_<Table>("Table")
      .constructor<std::string>()
      .function("seq", &Table::seq)
      .function("apply(event)", &apply_event)
      .function("view(shown)", &view_text)
      .function("clocksAfter(steps)", &clocks_at_step);
  emscripten::class_<LocalTable>("LocalTable")
      .function("view(shown)", &local_view_text)
      .function("update", &local_update_text)
      .function("load(steps, autoClaim)", &load_steps)
      .function("act(action)", &local_command<&LocalTable::act, std::string>)
      .function("actForAi(action, score)",
                &local_command<&LocalTable::act_for_ai, std::string, int>)
      .function("resign", &local_command<&LocalTable::resign>)
      .function("claim", &local_command<&LocalTable::claim>)
      .function("stop", &local_command<&LocalTable::stop>)
      .function("setAutoClaim(enabled)", &LocalTable::set_auto_claim)
      .function("undo", &LocalTable::undo);
  emscripten::function("openLocalTable(setup, levels)", &open_local_table);
}

}  // namespace sixfold::wasm
