sixfold_module(server/seats
  SOURCES ai_seats.cpp engines.cpp farm_metrics.cpp farm_watch.cpp hints.cpp pace.cpp pool.cpp
          question.cpp reviews.cpp schedule.cpp thinker.cpp
  PUBLIC server_tables sixfold_ai sixfold_gpu sixfold_uci
  PRIVATE sixfold_analysis Boost::json prometheus-cpp::core)
