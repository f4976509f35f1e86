sixfold_library(sixfold_rubik_big
  SOURCES big_solver.cpp catalogue.cpp centres.cpp edges.cpp gathering.cpp insertion.cpp
          openings.cpp pairing.cpp parity.cpp plan.cpp reduction.cpp skeleton.cpp tracks.cpp
  INTERNAL catalogue.hpp centres.hpp edges.hpp gathering.hpp insertion.hpp openings.hpp pairing.hpp
           parity.hpp plan.hpp pulse.hpp reduction.hpp shortlist.hpp skeleton.hpp tracks.hpp
  PUBLIC sixfold_rubik_small)
