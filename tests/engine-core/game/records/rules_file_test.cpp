#include "engine-core/game/records/rules_file.hpp"

#include <doctest/doctest.h>

#include "engine-core/cube/profile.hpp"
#include "tests/engine-core/game/games.hpp"

namespace sixfold::records {
namespace {

using game::test::played;

std::string file(const std::string& laws, const std::string& members,
                 const std::string& id = "own/1") {
  return R"({"format": "sixfold-rules", "version": 1, "id": ")" + id + R"(", "laws": ")" + laws +
         '"' + (members.empty() ? "" : ", ") + members + "}";
}

game::Rules own(const std::string& laws, const std::string& members) {
  return read_rules(file(laws, members)).value();
}

std::string rules_refusal(const std::string& text) {
  const auto rules = read_rules(text);
  return rules ? "accepted" : rules.error().message;
}

std::string classic_refusal(const std::string& members) {
  return rules_refusal(file("classic/1", members));
}

TEST_CASE("each built-in cube profile reads back from its rules file") {
  for (const auto& profile : cube::every_built_in_profile()) {
    CHECK(*read_rules(write_rules(game::test::rules(profile->id))).value().profile == *profile);
  }
}

TEST_CASE("a rules file takes what it leaves out from its laws") {
  const auto rules = own("classic/1", R"("points": {"rook": 5}, "rounds": {"14": 30})");
  CHECK(rules.key == "own");
  CHECK(rules.title == "own");
  CHECK(rules.profile->points == std::array{1, 3, 7, 5, 10, 0});
  CHECK(rules.lineups.front().rounds == 60);
  CHECK(rules.lineups.back().rounds == 30);
  CHECK(own("classic/1", R"("rounds": 12.0)").lineups.at(2).rounds == 12);
}

TEST_CASE("each parameter of a rules file changes the game") {
  const auto sparse = own("training/1", R"("pattern": ["Q...", "....", "....", ". . . N"])");
  CHECK(played({sparse})->position() == "f31=1N,c61=1Q 1 1 1 - 0,0,0,0,0,0 - -");

  const auto rich = own("training/1", R"("points": {"pawn": 50})");
  CHECK(played({rich, "a11=1R,a14=4P 1 1 1 - - - -"}, "a11a14")->view().sides.at(0).points == 50);

  const auto harsh = own("classic/1", R"("reprieve_rounds": 0, "mate_points": 99)");
  const auto mated = played({harsh}, "d31d33 h56d16");
  CHECK_FALSE(mated->in_play(3));
  CHECK(mated->view().sides.at(1).points == 1 + 99);

  const auto quick = own("asgard/1", R"("anchors_to_win": 1, "layer_turns": 1)");
  CHECK(played({quick})->position().ends_with(" 111111"));
  CHECK(played({quick}, "c31c33 pass pass pass pass pass")->outcome()->reason ==
        game::EndReason::assembly);
}

TEST_CASE("a rules file can give the mechanisms of version 2 to any laws, or take them away") {
  const auto mixed =
      own("classic/1",
          R"("reprieve_rounds": 0, "retreat": true, "core_points": 1, "goal": {"135": 7})");
  const auto game = played({read_rules(write_rules(mixed)).value()}, "d31d33 h56d16");
  CHECK(game->view().sides.at(0).points == 1);
  CHECK(game->in_play(3));
  CHECK(played({mixed, "", "135"})->setup().goal == 7);
  CHECK(game->setup().goal == game::Setup::no_goal);
  CHECK_FALSE(played({own("classic/2", R"("retreat": false)")}, "d31d33 h56d16")->in_play(3));

  const auto pair = own("classic/2", R"("core_points": {"14": 2})");
  const std::string pawns = "c31c33 c68c66 c41c43 c58c56 c51c53";
  CHECK(played({pair, "", "14"}, pawns)->view().sides.at(0).points == 1 + 2 + 2);

  const auto free = own("rubik/2", R"("layer_turn_cost": 0, "points": {"king": 9})");
  CHECK(played({free})->check("Z3+").has_value());
  CHECK(played({free, "d41=1R,d43=2K 1 1 123456 - - - -"}, "d41d43")->view().sides.at(0).points ==
        9);
  CHECK(rules_refusal(file("asgard/2", R"("retreat": true)"))
            .starts_with("'retreat' is no key here"));
  CHECK(classic_refusal(R"("retreat": 1)").starts_with("'retreat' must be true or false"));
  CHECK(classic_refusal(R"("goal": 10000)").starts_with("'goal' must be"));
}

TEST_CASE("a built-in key is accepted only with its own id and parameters") {
  CHECK(rules_refusal(file("classic/1", "", "classic/1")) == "accepted");
  for (const auto& text :
       {file("classic/1", R"("mate_points": 21)", "classic/1"), file("classic/1", "", "classic/2"),
        file("rubik/1", "", "asgard/1"), file("classic/1", "", "chess/1")}) {
    CHECK(rules_refusal(text).ends_with(
        "names built-in rules, which never change: choose an id of your own"));
  }
}

TEST_CASE("a rules file of another format, version or laws is refused") {
  CHECK(rules_refusal("[]") == "this is not a sixfold-rules file: it has no 'format'");
  CHECK(rules_refusal(R"({"format": "sixfold-game"})") ==
        "this is not a sixfold-rules file: its format is 'sixfold-game'");
  CHECK(rules_refusal(R"({"format": "sixfold-rules"})").starts_with("'version' must be given"));
  CHECK(rules_refusal(R"({"format": "sixfold-rules", "version": 2, "new": 1})") ==
        "this sixfold-rules file is of version 2, and the newest that this release reads is 1");
  CHECK(rules_refusal(file("chess/1", "")) ==
        "'laws' must be one of classic/2, training/2, asgard/2, rubik/2, hodge/2, classic/1, "
        "training/1, asgard/1, rubik/1, hodge/1, not 'chess/1'");
}

TEST_CASE("a rules file's unknown, doubled, mistyped and out-of-range members are all named") {
  CHECK(classic_refusal(R"("mate_points": 1, "mate_points": 1)") == "'mate_points' is given twice");
  CHECK(classic_refusal(R"("points": {"king": 1})") ==
        "'points.king' is no key here (the keys are pawn, knight, bishop, rook, queen)");
  CHECK(classic_refusal(R"("layer_turns": 3)").starts_with("'layer_turns' is no key here"));
  CHECK(classic_refusal(R"("rounds": {"12": 20})").starts_with("'rounds.12' is no key here"));
  CHECK(classic_refusal(R"("rounds": 9, "points": {"pawn": 1.5}, "mate_points": "20")") ==
        "'rounds' must be a whole number from 10 to 500, or 0 for no limit, not 9; "
        "'points.pawn' must be a whole number from 0 to 100, not '1.5'; "
        "'mate_points' must be a whole number from 0 to 1000, not the text '20'");
  CHECK(classic_refusal(R"("rounds": 4294967356)").ends_with("not 4294967356"));
  CHECK(classic_refusal(R"("title": "two\nlines")").starts_with("'title' must be one line"));
  for (const auto* id : {"", "own", "Own/1", "own/0", "own/01", "own/1/1", "../x/1", "9/1"}) {
    CHECK(rules_refusal(file("classic/1", "", id)).starts_with("'id' must be"));
  }
}

TEST_CASE("a start pattern that cannot make a game is refused") {
  const auto with = [](const std::string& laws, const std::string& rows) {
    return rules_refusal(file(laws, R"("pattern": [)" + rows + "]"));
  };
  CHECK(with("classic/1", R"("PBBP", "PRRP", "PQKP", "PNNP")") ==
        "the start pattern puts White's king in check, with the sides 123456 in play");
  CHECK(with("hodge/1", R"("PBBP", "PRRP", "PNNP", "PQQP")") == "the start pattern has no king");
  CHECK(with("asgard/1", R"("PBBP", "PRRP", "PNNP", "PKKP")") ==
        "the start pattern has more than one king");
  CHECK(with("asgard/1", R"("....", "....", "PNNP", "PQKP")") ==
        "a win takes 12 anchors, and the start pattern has 8 pieces");
  CHECK(with("training/1", R"("....", "....", "....", "....")") == "the start pattern is empty");
  CHECK(with("classic/1", R"("PBBP", "PRRP", "PQKP")").starts_with("'pattern' must be four rows"));
  CHECK(with("classic/1", R"("PBBP", "PRRP", "PNNP", "PXKP")").starts_with("'pattern' must be"));
}

TEST_CASE("a rules file reads the same with a BOM and CRLF, and its title stays text") {
  const std::string title = "\"Zo\xC3\xAB\" \\ <b>";
  const auto rules = own("hodge/1", R"("title": " \"Zo\u00eb\" \\ <b> ")");
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : write_rules(rules)) saved += c == '\n' ? " \r\n" : std::string(1, c);
  CHECK(read_rules(saved).value().title == title);
}

TEST_CASE("a file that is not JSON in UTF-8 is refused with the place") {
  CHECK(rules_refusal(" \n") == "the file is empty");
  CHECK(rules_refusal("{\"a\": 1") == "the file ends before its JSON does");
  CHECK(rules_refusal("\n{\"a\": 1,\n  }") == "the file is not JSON at line 3, column 3: '}'");
  CHECK(rules_refusal("{} x") == "the file is not JSON at line 1, column 4: 'x'");
  CHECK(rules_refusal("{\"title\": \"Zo\xEB is\"}")
            .starts_with("the file is not JSON in UTF-8 at line 1"));
  CHECK(rules_refusal(std::string("\xFF\xFE{\0}\0", 6)) ==
        "the file is in UTF-16; save it as UTF-8");
}

TEST_CASE("a rules file past a limit of size, nesting or values is refused as too large") {
  std::string many = "[0";
  for (int i = 0; i < 300; ++i) many += ",0";
  for (const auto& text : {file("classic/1", "") + std::string(max_rules_file_bytes, ' '),
                           std::string(9, '['), many + "]"}) {
    CHECK(read_rules(text).error().code == ErrorCode::too_large);
  }
}

}  // namespace
}  // namespace sixfold::records
