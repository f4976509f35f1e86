sixfold_module(server/net
  SOURCES admission.cpp certificate.cpp connection.cpp feed.cpp listener.cpp outbox.cpp stream.cpp
          tls.cpp web_socket.cpp
  PUBLIC server_runtime
  PRIVATE Boost::headers OpenSSL::SSL)
# GCC misreads the allocator that Asio gives its coroutines.
target_compile_options(server_net PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
