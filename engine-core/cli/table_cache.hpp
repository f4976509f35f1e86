#pragma once

#include "engine-core/rubik/stage.hpp"

namespace sixfold::cli {

/// Keeps the Rubik solvers' tables in the folder `rubik` of SIXFOLD_CACHE, or else of
/// `$XDG_CACHE_HOME/sixfold` or `~/.cache/sixfold`. A table that cannot be read is built again, and
/// one that cannot be saved costs a note on standard error.
rubik::TableStore table_cache();

}  // namespace sixfold::cli
