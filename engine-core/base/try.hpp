#pragma once

#include <expected>
#include <utility>

// Early returns for functions that give a Result, as Rust's `?`. The CO_ forms are for coroutines.
//
//     TRY(check(name));                               // Returns its error, if it has one.
//     CO_TRY_ASSIGN(auto table, co_await read(id));   // The same, and otherwise keeps its value.

#define TRY(...) SIXFOLD_TRY(return, __VA_ARGS__)
#define CO_TRY(...) SIXFOLD_TRY(co_return, __VA_ARGS__)
#define TRY_ASSIGN(target, ...) SIXFOLD_ASSIGN(return, SIXFOLD_NAME(__LINE__), target, __VA_ARGS__)
#define CO_TRY_ASSIGN(target, ...) \
  SIXFOLD_ASSIGN(co_return, SIXFOLD_NAME(__LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a keyword and declarations.
#define SIXFOLD_TRY(exit, ...)                                  \
  do {                                                          \
    auto tried = (__VA_ARGS__);                                 \
    if (!tried) exit std::unexpected(std::move(tried).error()); \
  } while (false)
#define SIXFOLD_ASSIGN(exit, tried, target, ...)              \
  auto tried = (__VA_ARGS__);                                 \
  if (!tried) exit std::unexpected(std::move(tried).error()); \
  target = *std::move(tried)
// NOLINTEND(bugprone-macro-parentheses)
#define SIXFOLD_NAME(line) SIXFOLD_JOIN(tried_, line)
#define SIXFOLD_JOIN(first, second) first##second
