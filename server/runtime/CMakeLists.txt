sixfold_module(server/runtime
  SOURCES clock.cpp file.cpp log.cpp loop.cpp metrics.cpp process_metrics.cpp rate_limiter.cpp
          secrets.cpp
  PUBLIC sixfold_base Threads::Threads
  PRIVATE Boost::headers prometheus-cpp::core spdlog::spdlog ${SIXFOLD_SODIUM})
