find_package(Boost CONFIG REQUIRED COMPONENTS json)

sixfold_test(cube
  SOURCES laws_test.cpp naive_laws.cpp property_test.cpp text_test.cpp
          vectors_test.cpp
  LIBRARIES sixfold_cube Boost::json)

add_subdirectory(engine)
