#pragma once

#include <emscripten/val.h>

#include "engine-core/base/error.hpp"
#include "engine-core/chess/pgn/pgn.hpp"

// PGN games as the plain objects that web/src/engine/archive.ts declares.
namespace sixfold::wasm {

emscripten::val pgn_to_js(const chess::PgnGame& game);

/// Refuses a set-up that is not chess, and a move that is neither legal nor null.
Result<chess::PgnGame> pgn_from_js(const emscripten::val& game);

/// Reads an array of [name, value].
chess::PgnTags tags_from_js(const emscripten::val& tags);

}  // namespace sixfold::wasm
