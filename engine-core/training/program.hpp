#pragma once

#include <exception>
#include <iostream>

#include <CLI/CLI.hpp>

#include "engine-core/base/error.hpp"

namespace sixfold::training {

/// The whole of a data program's `main`: `declare` adds its options, and `run` gives a Result.
template <class Declare, class Run>
int run_program(const char* name, const char* purpose, int argc, char** argv, Declare declare,
                Run run) {
  constexpr int exit_refused = 2;
  try {
    CLI::App app(purpose);
    app.option_defaults()->always_capture_default();
    declare(app);
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? 0 : exit_refused;
    }
    const Result<void> done = run();
    if (!done) std::cerr << name << ": " << done.error().message << '\n';
    return done ? 0 : exit_refused;
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
    return 1;
  }
}

}  // namespace sixfold::training
