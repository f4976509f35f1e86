#include "wasm-client/action_list.hpp"

#include <utility>

#include <emscripten/em_js.h>

namespace sixfold::wasm {
namespace {

const char* name(game::ActionKind kind) {
  switch (kind) {
    case game::ActionKind::move:
      return "move";
    case game::ActionKind::restore:
      return "restore";
    case game::ActionKind::layer_turn:
      return "layer-turn";
    case game::ActionKind::pass:
      return "pass";
  }
  std::unreachable();
}

}  // namespace

// clang-format off
EM_JS_DEPS(action_list, "$Emval,$UTF8ToString")

EM_JS(void, push_action,
      (emscripten::EM_VAL list, const char* action, const char* kind, char piece, bool capture), {
  Emval.toValue(list).push({
    action: UTF8ToString(action),
    kind: UTF8ToString(kind),
    arrows: [],
    piece: piece ? String.fromCharCode(piece) : "",
    capture: Boolean(capture),
  });
})

EM_JS(void, push_arrow, (emscripten::EM_VAL list, int from, int to), {
  Emval.toValue(list).at(-1).arrows.push({from, to});
})
// clang-format on

emscripten::val action_list(std::span<const game::ActionView> actions) {
  emscripten::val list = emscripten::val::array();
  for (const auto& [action, kind, arrows, piece, capture] : actions) {
    push_action(list.as_handle(), action.c_str(), name(kind), piece, capture);
    for (const auto [from, to] : arrows) push_arrow(list.as_handle(), from, to);
  }
  return list;
}

}  // namespace sixfold::wasm
