#include <tuple>

#include "tests/engine-core/chess/tablebases/tables.hpp"

namespace sixfold::chess {
namespace {

using Lines = std::vector<std::string>;
using test::no_data;

/// A sound KNvK table, which holds a draw for every position and so has no blocks.
std::string drawn_table() {
  std::string bytes("\x71\xE8\x23\x5D\x31\x00\x66\x22\xEE\x00\x80\x02\x80\x02", 14);
  bytes.resize(80);
  return bytes;
}

TEST_CASE("the endings of three to seven pieces are those of Syzygy") {
  const std::vector<std::size_t> counts{5, 30, 110, 365, 1001};
  for (int pieces = min_table_pieces; pieces <= max_table_pieces; ++pieces) {
    CHECK(Material::all(pieces).size() == counts[pieces - min_table_pieces]);
  }
  for (const char* name : {"KRPvKR", "KNNvKQ", "KQPvKRR", "KPPPPPvK"}) CHECK(Material::parse(name));
  for (const char* name : {"", "KvK", "KvKQ", "KPRvKR", "kqvk", "KQvK (1)", "KQQQQQQvK"}) {
    CHECK_FALSE(Material::parse(name));
  }
}

TEST_CASE("an ending becomes another by captures and promotions, for either side") {
  const auto becomes = [](std::string_view now, std::string_view later) {
    return Material::parse(now)->can_become(*Material::parse(later));
  };
  CHECK(becomes("KRvKP", "KQvKR"));
  CHECK(becomes("KRvKP", "KNvK"));
  CHECK_FALSE(becomes("KRvKP", "KQvKQ"));
  CHECK_FALSE(becomes("KRvKP", "KRPvK"));
  CHECK_FALSE(becomes("KQvK", "KPvK"));
}

TEST_CASE("SyzygyPath parts folders at colons") {
  CHECK(Tablebases::split_path("/a b: /c:") == Lines{"/a b", "/c"});
  CHECK(Tablebases::split_path("<empty>").empty());
}

TEST_CASE("folders that hold no tables are each reported") {
  const test::TemporaryFolder folder;
  const std::string& path = folder.path();
  std::filesystem::create_directory(path + "/a:b");
  test::write_file(path + "/a:b/KNvK.rtbw", drawn_table());
  const Tablebases tables({path + "/none", path, path + "/a:b"});
  CHECK(tables.report() ==
        Lines{"0 WDL and 0 DTZ tables; not probing",
              "cannot read the folder " + path + "/none: No such file or directory",
              "the folder " + path + " has no .rtbw or .rtbz file",
              "cannot use the folder " + path + "/a:b: its path has a colon"});
  CHECK_FALSE(tables.probe_wdl(position_of("k7/8/8/8/8/8/8/K7 w")));
}

TEST_CASE("Fathom is installed, and probes" * doctest::skip(no_fathom())) {
  const test::TemporaryFolder folder;
  test::write_file(folder.path() + "/KNvK.rtbw", drawn_table());
  const Tablebases tables({folder.path()});
  for (const std::string& problem : tables.problems()) FAIL(problem);
  CHECK(tables.probe_wdl(position_of("k7/8/8/8/8/8/8/KN6 w")) == Wdl::draw);
}

TEST_CASE("without Fathom tables are still counted, and the report says what to install") {
  const test::TemporaryFolder folder;
  test::write_file(folder.path() + "/KNvK.rtbw", drawn_table());
  for (const char* library : {"libabsent.so", "libm.so.6"}) {
    const Tablebases tables({folder.path()}, library);
    const Lines report = tables.report();
    REQUIRE(report.size() == 3);
    CHECK(report[0] == "1 WDL and 0 DTZ tables; not probing");
    CHECK(report[1].starts_with("3 pieces: 1 of 5 WDL, 0 of 5 DTZ; missing KPvK.rtbw "));
    CHECK(report[2].starts_with("probing needs the Fathom library (Debian's package is "));
    CHECK_FALSE(tables.best_moves(History(position_of("k7/8/8/8/8/8/8/KN6 w"))));
  }
}

TEST_CASE("the published three- and four-piece tables are sound and complete" *
          doctest::skip(no_data())) {
  const auto found = TableInventory::scan({test::data_path("syzygy"), test::data_path("syzygy/")});
  for (const std::string& problem : found.problems) FAIL_CHECK(problem);
  CHECK(found.count(TableKind::wdl) == 35);
  CHECK(found.count(TableKind::dtz) == 35);
  CHECK(found.complete_pieces() == 4);
}

TEST_CASE("coverage joins folders, and names what is missing" * doctest::skip(no_data())) {
  const TableFolder one{"KQvK", "KRvK", "KBvK"};
  const TableFolder other{"KBvK", "KNvK", "KPvK", "KBvKB"};
  const auto found = TableInventory::scan({one.path(), other.path()});
  CHECK(found.files.size() == 12);
  CHECK(found.complete_pieces() == 3);
  CHECK(found.coverage.back().missing.size() == 58);

  std::filesystem::rename(one.file("KRvK.rtbz"), one.file("KRvK (1).rtbz"));
  const auto fewer = TableInventory::scan({one.path(), other.path()});
  CHECK(fewer.complete_pieces() == 0);
  CHECK(fewer.coverage.front().missing == Lines{"KRvK.rtbz"});
  CHECK(fewer.problems ==
        Lines{one.file("KRvK (1).rtbz") + " is not named as a table is, like KRPvKR"});
}

TEST_CASE("a damaged table is reported with the cause" * doctest::skip(no_data())) {
  const TableFolder folder{"KPvK"};
  const std::string path = folder.file("KPvK.rtbw");
  const std::string whole = test::read_file(path);
  const auto cause = [&](const std::string& bytes) {
    test::write_file(path, bytes);
    const auto found = TableInventory::scan({folder.path()});
    CHECK(found.count(TableKind::wdl) == 0);
    REQUIRE(found.problems.size() == 1);
    return found.problems[0].substr((path + " is damaged: ").size());
  };
  CHECK(cause("") == "it does not begin with the magic number of its kind");
  CHECK(cause(whole.substr(0, 4000)) == "its size, 4000 bytes, is not that of a whole table");
  CHECK(cause(whole.substr(0, whole.size() - 64)) ==
        "its size, 7760 bytes, is less than its header calls for");
  CHECK(cause(test::read_file(test::data_path("syzygy/KQvK.rtbw"))) ==
        "its header does not describe a table of KPvK");
  CHECK(cause(whole.substr(0, 6000) + std::string(whole.size() - 6000, '\0')) ==
        "a block does not decode");
}

TEST_CASE("a damaged table bars the endings that lead to it, and no others" *
          doctest::skip(cannot_probe())) {
  const TableFolder folder{"KQvK", "KRvK", "KBvK", "KNvK", "KPvK"};
  std::string bytes = test::read_file(folder.file("KQvK.rtbw"));
  test::write_file(folder.file("KQvK.rtbw"), bytes.replace(4, 100, 100, '\xFF'));
  bytes = test::read_file(folder.file("KRvK.rtbz"));
  test::write_file(folder.file("KRvK.rtbz"), bytes.replace(4, 100, 100, '\xFF'));
  const Tablebases tables({folder.path()});
  CHECK_FALSE(tables.probe_wdl(position_of("8/8/8/7k/8/8/8/KQ6 w")));
  CHECK_FALSE(tables.probe_dtz(position_of("8/P7/8/7k/8/8/8/K7 w")));
  CHECK(tables.probe_wdl(position_of("8/8/8/7k/8/8/8/KR6 w")) == Wdl::win);
  CHECK_FALSE(tables.probe_dtz(position_of("8/8/8/7k/8/8/8/KR6 w")));
}

/// A sound KQvK.rtbz in which every position has the first distance of its map.
std::string mapped_table(bool wide) {
  std::string bytes = test::read_file(test::data_path("syzygy/KQvK.rtbz")).substr(0, 10);
  bytes += {wide ? '\x92' : '\x82', '\0'};
  for (int map = 0; map < 4; ++map) bytes += wide ? std::string("\1\0\7\0", 4) : "\1\7";
  bytes.resize(80);
  return bytes;
}

TEST_CASE("a wide DTZ table is not probed through a Fathom that misreads it" *
          doctest::skip(cannot_probe())) {
  void* library = dlopen(std::string(Tablebases::default_library).c_str(), RTLD_LAZY);
  REQUIRE(library != nullptr);
  const bool old_fathom = dlsym(library, "probe_table") != nullptr;
  dlclose(library);

  const Position position = position_of("8/8/8/7k/8/8/8/KQ6 w");
  for (const bool wide : {false, true}) {
    const TableFolder folder{"KQvK"};
    test::write_file(folder.file("KQvK.rtbz"), mapped_table(wide));
    const Tablebases tables({folder.path()});
    const bool barred = wide && old_fathom;
    CHECK(tables.probe_wdl(position) == Wdl::win);
    CHECK(tables.probe_dtz(position) == (barred ? std::nullopt : std::optional(15)));
    CHECK(tables.best_moves(History(position)).has_value() == !barred);
    CHECK(tables.report().back().contains("KQvK.rtbz is not used") == barred);
  }
}

TEST_CASE("tables with random bytes changed are refused or probed, and never crash" *
          doctest::skip(cannot_probe())) {
  const TableFolder folder{"KQvK", "KRvK", "KBvK", "KNvK", "KPvK"};
  std::mt19937 random(1);
  int refused = 0;
  constexpr int rounds = 60;
  for (int round = 0; round < rounds; ++round) {
    const std::string path = folder.file(round % 2 == 0 ? "KPvK.rtbw" : "KPvK.rtbz");
    const std::string whole = test::read_file(path);
    std::string bytes = whole;
    bytes[random() % (round % 4 < 2 ? 100 : bytes.size())] = static_cast<char>(random());
    test::write_file(path, bytes);
    const Tablebases tables({folder.path()});
    refused += static_cast<int>(tables.problems().size());
    for (int i = 0; i < 200; ++i) {
      Setup setup{.turn = i % 2 == 0 ? white : black};
      for (const Piece piece : {Piece{white, king}, Piece{black, king}, Piece{white, pawn}}) {
        setup.board.toggle(piece, bit(random() % square_count) & ~setup.board.occupied());
      }
      if (const auto position = Position::from(setup)) std::ignore = tables.probe_dtz(*position);
    }
    test::write_file(path, whole);
  }
  CHECK(refused > 0);
  CHECK(refused < rounds);
}

}  // namespace
}  // namespace sixfold::chess
