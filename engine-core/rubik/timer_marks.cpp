#include "engine-core/rubik/timer_marks.hpp"

namespace sixfold::rubik {
namespace {

/// Moves `in` on only if `read` succeeds as a whole.
bool attempt(Scanner& in, bool (*read)(Scanner&)) {
  Scanner ahead = in;
  if (!read(ahead)) return false;
  in = ahead;
  return true;
}

bool seconds(Scanner& in) {
  do {
    if (!in.take_number()) return false;
  } while (in.take(":"));
  if (!in.take(".") || !in.take_number()) return false;
  if (in.take("+")) in.take("2");
  return true;
}

bool bracketed_seconds(Scanner& in) { return in.take("(") && seconds(in) && in.take(")"); }

bool result(Scanner& in) {
  if (!in.take("DNF")) return seconds(in);
  attempt(in, bracketed_seconds);
  return true;
}

bool bracketed_result(Scanner& in) { return in.take("(") && result(in) && in.take(")"); }

}  // namespace

bool take_line_number(Scanner& in) {
  return attempt(in, [](Scanner& ahead) {
    return ahead.take_number() && ahead.take_one_of(".)") && !ahead.take_number();
  });
}

bool take_solve_time(Scanner& in) {
  if (!attempt(in, result) && !attempt(in, bracketed_result)) return false;
  attempt(in, [](Scanner& ahead) {
    if (!ahead.take("[")) return false;
    ahead.skip_to("]\r\n");
    return ahead.take("]");
  });
  return true;
}

bool take_time_stamp(Scanner& in) {
  if (!attempt(in, [](Scanner& ahead) { return ahead.take("@") && ahead.take_number(); })) {
    return false;
  }
  if (in.take("-")) in.skip_to("\r\n");
  return true;
}

}  // namespace sixfold::rubik
