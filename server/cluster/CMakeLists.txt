sixfold_module(server/cluster SOURCES frames.cpp relay.cpp PUBLIC server_runtime Boost::json)
