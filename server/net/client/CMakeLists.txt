find_package(CURL 7.85 REQUIRED)

sixfold_module(server/net/client
  SOURCES http.cpp site.cpp tcp.cpp trust.cpp
  PUBLIC server_runtime
  PRIVATE Boost::headers CURL::libcurl)
sixfold_cold(http.cpp tcp.cpp)
