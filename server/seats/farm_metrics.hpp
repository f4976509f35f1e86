#pragma once

#include <string>

#include "gpu/farm.hpp"

namespace sixfold::server {

/// In Prometheus's text format. The farm keeps its own counts, which are too hot for a registry.
std::string farm_metrics(const gpu::FarmStatus& status, const gpu::Statistics& statistics,
                         double per_second);

}  // namespace sixfold::server
