sixfold_module(server/net
  SOURCES admission.cpp certificate.cpp connection.cpp listener.cpp stream.cpp
  PUBLIC server_runtime
  PRIVATE Boost::headers OpenSSL::SSL)
# GCC misreads the allocator that Asio gives its coroutines.
target_compile_options(server_net PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
