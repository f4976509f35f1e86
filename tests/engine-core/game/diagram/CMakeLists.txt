sixfold_test(diagram SOURCES edit_test.cpp objection_test.cpp scoring_test.cpp threats_test.cpp
             LIBRARIES sixfold_diagram)
