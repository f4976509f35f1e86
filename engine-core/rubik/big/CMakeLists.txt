sixfold_library(sixfold_rubik_big
  SOURCES big_solver.cpp catalogue.cpp centres.cpp centres_goal.cpp edges.cpp insertion.cpp
          insertion_points.cpp pairing.cpp parity.cpp plan.cpp reduction.cpp skeleton.cpp tracks.cpp
  INTERNAL beam.hpp catalogue.hpp centres.hpp centres_goal.hpp edges.hpp insertion.hpp
           insertion_points.hpp pairing.hpp parity.hpp plan.hpp progress_meter.hpp reduction.hpp
           skeleton.hpp tracks.hpp
  PUBLIC sixfold_rubik_small)
