#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "engine-core/rubik/cube.hpp"
#include "engine-core/rubik/stage.hpp"

namespace sixfold::rubik {

/// Which centres of a 5x5 a reduction solves.
enum class Centres : std::uint8_t { all, diagonal };

/// Reduces a 5x5 to a 3x3 through a chain of five subgroups, and owns the tables that it takes. Not
/// for use by two threads at once.
class FiveReducer {
 public:
  explicit FiveReducer(TableStore store = {});
  FiveReducer(FiveReducer&&) noexcept;
  FiveReducer& operator=(FiveReducer&&) noexcept;
  ~FiveReducer();

  /// As `SmallSolver::prepare`.
  bool prepare(const Watcher& watcher = {});

  /// Reductions of a valid cube whose middles are at home, shortest first, by beam searches of this
  /// width. They leave the middle layers alone. `go_on` hears the share that is done. There are
  /// none if it returns false, or if even far wider searches fail. The tables must be prepared.
  [[nodiscard]] std::vector<Moves> reduce(const Cube& cube, Centres centres, int width,
                                          const std::function<bool(double)>& go_on) const;

 private:
  struct Tables;

  TableStore store_;
  std::unique_ptr<Tables> tables_;
};

}  // namespace sixfold::rubik
