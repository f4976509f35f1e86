#pragma once

#include <vector>

#include <prometheus/metric_family.h>

namespace sixfold::server {

/// This process's CPU time, memory and files, under the names that all Prometheus clients use.
std::vector<prometheus::MetricFamily> process_metrics(double start_seconds);

}  // namespace sixfold::server
