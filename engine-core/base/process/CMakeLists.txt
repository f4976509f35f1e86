find_package(Boost CONFIG REQUIRED COMPONENTS process)

sixfold_library(sixfold_process
  COLD child_process.cpp
  PUBLIC sixfold_base
  PRIVATE Boost::process -pthread)
# Nothing here waits asynchronously, and a handler for SIGCHLD would interrupt other threads' calls.
# In Boost 1.91 only the handle that PIPEFORK chooses compiles without one.
target_compile_definitions(sixfold_process PRIVATE BOOST_PROCESS_V2_PIPEFORK
                                                   BOOST_PROCESS_V2_DISABLE_SIGNALSET)
