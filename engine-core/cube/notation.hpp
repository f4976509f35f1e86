#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "engine-core/base/error.hpp"
#include "engine-core/cube/action.hpp"

namespace sixfold::cube {

class Position;

/// The longest action text that is read, in bytes.
constexpr std::size_t max_action_text = 64;

/// Reads "d41" or "d4.L1".
std::optional<Cell> parse_cell(std::string_view text);

/// The machine form: "d41e43", "c37c38q", "P@c31", "Z3+" or "pass".
std::string action_text(Action action);

/// A legal action as people read it: "Nd4.L1xe4.L3", "c3.L7-c3.L8=Q" or "P@c3.L1".
std::string action_notation(const Position& position, Action action);

/// The legal action that the text names in either form, in any letter case; or why there is none.
Result<Action> read_action(const Position& position, std::string_view text);

}  // namespace sixfold::cube
