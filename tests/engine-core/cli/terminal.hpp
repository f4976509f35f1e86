#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <doctest/doctest.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "engine-core/base/text.hpp"
#include "tests/support/files.hpp"

namespace sixfold::test {

struct Run {
  int status;
  std::string out;
  std::string err;
};

/// Runs the real program through the shell, in a folder of its own.
class Terminal {
 public:
  /// `before` is shell text that goes before the program.
  [[nodiscard]] Run run(const std::string& arguments, const std::string& before = "") const {
    const std::string line = "cd '" + folder_.path() + "' && (" + before +
                             " '" SIXFOLD_PROGRAM "' " + arguments + ") >.out 2>.err";
    // NOLINTNEXTLINE(bugprone-command-processor): the tests give it their own commands.
    const int status = pclose(popen(line.c_str(), "w"));
    return {WEXITSTATUS(status), read(".out"), read(".err")};
  }

  /// What a command that must succeed prints.
  [[nodiscard]] std::string out(const std::string& arguments) const {
    const Run result = run(arguments);
    INFO(arguments, ": ", result.err);
    CHECK(result.status == 0);
    return result.out;
  }

  [[nodiscard]] boost::json::object report(const std::string& arguments) const {
    return boost::json::parse(out(arguments)).as_object();
  }

  /// One member of the JSON that a command prints, as JSON.
  [[nodiscard]] std::string field(const std::string& arguments, const std::string& key) const {
    return boost::json::serialize(report(arguments).at(key));
  }

  void refuses(const std::string& arguments, const std::string& cause) const {
    const Run result = run(arguments);
    INFO(arguments, ": ", result.err);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK(result.err.contains(cause));
  }

  [[nodiscard]] std::string path(const std::string& name) const {
    return folder_.path() + "/" + name;
  }
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)); }
  void write(const std::string& name, std::string_view text) const { write_file(path(name), text); }

  /// A stand-in for Stockfish that answers `go perft` with the counts of `bench --quick`, except
  /// the one given for Kiwipete.
  void write_peer(const std::string& kiwipete_nodes) const {
    write("peer",
          "#!/bin/sh\nwhile read -r line; do case $line in\n"
          "uci) echo 'id name Mock';; isready) echo readyok;;\n"
          "'go perft 5') echo 'Nodes searched: 4865609';;\n"
          "'go perft 4') echo 'Nodes searched: " +
              kiwipete_nodes + "';;\nesac; done\n");
    chmod(path("peer").c_str(), 0700);
  }

 private:
  TemporaryFolder folder_;
};

}  // namespace sixfold::test
