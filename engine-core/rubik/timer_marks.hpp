#pragma once

#include "engine-core/rubik/scanner.hpp"

// What speedcubing timers and numbered lists write around the moves.
namespace sixfold::rubik {

/// A line's number: `1.` or `1)`.
bool take_line_number(Scanner& in);

/// A solve's time: `12.34`, `1:02.34`, `14.34+`, `(9.87)` or `DNF(12.34)`, and a `[remark]` that is
/// joined to it.
bool take_solve_time(Scanner& in);

/// When a move was made, `@212`, or the date that ends a line, `@2030-01-02 03:04:05`.
bool take_time_stamp(Scanner& in);

}  // namespace sixfold::rubik
