find_package(Boost CONFIG REQUIRED COMPONENTS json)

sixfold_test(analysis SOURCES review_test.cpp LIBRARIES sixfold_analysis Boost::json)
