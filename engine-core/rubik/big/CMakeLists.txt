sixfold_library(sixfold_rubik_big
  SOURCES big_solver.cpp catalogue.cpp centres.cpp centres_goal.cpp
          depth_solver.cpp edges.cpp finish.cpp insertion.cpp
          insertion_points.cpp long_wraps.cpp pairing.cpp parity.cpp plan.cpp reduction.cpp skeleton.cpp tracks.cpp
  INTERNAL beam.hpp catalogue.hpp centres.hpp centres_goal.hpp edges.hpp
           finish.hpp insertion.hpp
           insertion_points.hpp long_wraps.hpp pairing.hpp parity.hpp plan.hpp progress_meter.hpp reduction.hpp
           skeleton.hpp tracks.hpp
  PUBLIC sixfold_rubik_five sixfold_rubik_small)
