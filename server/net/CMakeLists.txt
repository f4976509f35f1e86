sixfold_module(server/net
  SOURCES certificate.cpp connection.cpp listener.cpp stream.cpp
  PUBLIC server_runtime
  PRIVATE Boost::headers OpenSSL::SSL)
