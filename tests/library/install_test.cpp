#include <cstdio>
#include <string>

#include <doctest/doctest.h>

#include "tests/support/files.hpp"

namespace sixfold::test {
namespace {

/// A folder outside the tree, with the library installed under `prefix/`.
class Workshop {
 public:
  Workshop() { cmake("--install '" SIXFOLD_BINARY_DIR "' --prefix prefix"); }

  /// Runs a shell command that must succeed, and returns what it printed.
  std::string run(const std::string& command) {
    const std::string line = "cd '" + folder_.path() + "' && (" + command + ") >output 2>&1";
    // NOLINTNEXTLINE(bugprone-command-processor): the tests give it their own commands.
    const int status = pclose(popen(line.c_str(), "w"));
    const std::string output = read_file(folder_.path() + "/output");
    INFO(command, "\n", output);
    REQUIRE(status == 0);
    return output;
  }

  void cmake(const std::string& arguments) { run("'" SIXFOLD_CMAKE "' " + arguments); }

  void configure(const std::string& source, const std::string& options) {
    cmake("-S '" + source +
          "' -B build -DCMAKE_CXX_COMPILER='" SIXFOLD_COMPILER "' -DCMAKE_CXX_FLAGS='" SIXFOLD_FLAGS
          "' -DCMAKE_PREFIX_PATH=\"$PWD/prefix\" " +
          options);
  }

  void write(const std::string& name, const std::string& text) {
    write_file(folder_.path() + "/" + name, text);
  }

 private:
  TemporaryFolder folder_;
};

TEST_CASE("the example builds against the installed library without Boost, and plays") {
  Workshop shop;
  shop.run("cp -r '" + source_path("engine-core/example") + "' example");
  shop.configure("example", "-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON");
  shop.cmake("--build build");

  shop.write("chess", "perft 3\nf3\ne5\ng4\nai\nundo\nKe6\n");
  const std::string chess = shop.run("build/example chess <chess");
  CHECK(chess.starts_with(
      "8902\nside 1: f3\nside 2: e5\nside 1: g4\nside 2: Qh4#\nover: checkmate\n"
      "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2\nrefused: "));

  shop.write("cube", "undo\nperft 2\nd41e43\n");
  CHECK(shop.run("build/example classic <cube") ==
        "nothing to undo\n22296\nside 1: Nd4.L1-e4.L3\n");
}

TEST_CASE("the installed headers compile together, and the records and the Rubik solver link") {
  Workshop shop;
  shop.write("CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.25)
    project(Saver CXX)
    find_package(Sixfold REQUIRED COMPONENTS records)
    add_executable(saver saver.cpp)
    target_link_libraries(saver Sixfold::records Sixfold::rubik_files Sixfold::rubik_solver))");
  shop.write("saver.cpp",
             shop.run("cd prefix/include && find sixfold -type f -printf '#include <%p>\\n'") + R"(
    #include <cstdio>
    using namespace sixfold;
    int main() {
      std::puts(records::write_rules(*game::find_rules("hodge")).c_str());
      rubik::Cube cube(5);
      cube.apply(rubik::parse_moves(5, "R 2U")->moves);
      const auto stages = rubik::Solver().solve(cube).value();
      std::puts(write_solution(record_solution(cube, stages))->c_str());
    })");
  shop.configure(".", "");
  shop.cmake("--build build");
  const std::string output = shop.run("build/saver");
  CHECK(output.contains(R"("id": "hodge/2")"));
  CHECK(output.contains(R"("Verified": true)"));
}

TEST_CASE("without records the project configures and looks for no package") {
  Workshop shop;
  shop.configure(source_path(""), "-DSIXFOLD_RECORDS=OFF");
  const std::string cache = shop.run("cat build/CMakeCache.txt");
  CHECK(cache.contains("SIXFOLD_RECORDS:BOOL=OFF"));
  // Each package that is looked for leaves an entry such as Boost_DIR:PATH.
  CHECK_FALSE(cache.contains("_DIR:PATH="));
}

}  // namespace
}  // namespace sixfold::test
