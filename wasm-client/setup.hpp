#pragma once

#include <optional>
#include <string>
#include <utility>

#include <emscripten/val.h>

#include "sixfold/game/game.hpp"
#include "sixfold/records/rules_file.hpp"

// What both modules take and give. A refused call returns an Error whose `name` is the error's
// code, such as "illegal-action", and whose `message` names the cause. It is not thrown, because a
// JavaScript throw would skip the destructors of the calls under way.
namespace sixfold::wasm {

/// The fields of a table's `created` event. One that is left out takes the rules' default.
constexpr const char* setup_type =
    "{rules: string, profile?: string | null, position?: string, sides?: string, rounds?: number}";

template <class T>
emscripten::val value_or_error(Result<T> result) {
  if (result) return emscripten::val(std::move(*result));
  emscripten::val error = emscripten::val::global("Error").new_(result.error().message);
  error.set("name", std::string(name(result.error().code)));
  return error;
}

inline Result<std::unique_ptr<game::Game>> start_game(const emscripten::val& setup) {
  const auto text = [&](const char* field) {
    return setup[field].isString() ? setup[field].as<std::string>() : "";
  };
  const emscripten::val rounds = setup["rounds"];
  const auto rules = setup["profile"].isString() ? records::read_rules(text("profile"))
                                                 : game::find_rules(text("rules"));
  return rules.and_then([&](const game::Rules& found) {
    return game::start(
        {.rules = found,
         .position = text("position"),
         .sides = text("sides"),
         .rounds = rounds.isNumber() ? std::optional(rounds.as<int>()) : std::nullopt});
  });
}

}  // namespace sixfold::wasm
