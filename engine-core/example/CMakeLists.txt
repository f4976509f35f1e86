# A project of its own, which builds against an installed Sixfold. See docs/programmers/library.md.
cmake_minimum_required(VERSION 3.25)
project(SixfoldExample LANGUAGES CXX)

find_package(Sixfold 0.1 REQUIRED)

add_executable(example example.cpp)
target_link_libraries(example PRIVATE Sixfold::ai)
