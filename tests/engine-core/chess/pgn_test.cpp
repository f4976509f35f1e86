#include <sstream>

#include "engine-core/chess/pgn/pgn_reader.hpp"
#include "tests/engine-core/chess/positions.hpp"
#include "tests/support/files.hpp"

using namespace sixfold;
using namespace sixfold::chess;
using Lines = std::vector<std::string>;

namespace {

std::vector<Result<PgnGame>> read_all(const std::string& text) {
  std::istringstream stream(text);
  std::vector<Result<PgnGame>> games;
  for (PgnReader reader(stream); auto game = reader.next();) games.push_back(std::move(*game));
  return games;
}

PgnGame read_one(const std::string& text) {
  const auto games = read_all(text);
  REQUIRE(games.size() == 1);
  REQUIRE(refusal(games[0]) == "accepted");
  return *games[0];
}

/// Each game's movetext as it is written again, or its refusal.
Lines movetexts(const std::string& text) {
  Lines found;
  for (const auto& game : read_all(text)) {
    const std::string written = game ? to_pgn(*game) : "\n\n" + game.error().message + "\n\n";
    const auto start = written.find("\n\n") + 2;
    found.push_back(written.substr(start, written.size() - 2 - start));
  }
  return found;
}

std::string last_fen(const std::string& text) { return to_fen(read_one(text).last_position()); }

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

struct Census {
  std::size_t games = 0;
  std::size_t refused = 0;
  std::size_t plies = 0;
  std::size_t variations = 0;
  std::size_t nags = 0;

  void add_annotations(const PgnLine& line) {
    for (const PgnMove& move : line.moves) {
      nags += move.nags.size();
      variations += move.variations.size();
      for (const PgnLine& variation : move.variations) add_annotations(variation);
    }
  }
};

/// Also checks that each game, once written, reads back as the same.
Census census(const std::string& name) {
  Census found;
  for (const auto& game : read_all(test::read_file(test::data_path("pgn/" + name + ".pgn")))) {
    ++(game ? found.games : found.refused);
    if (!game) continue;
    found.plies += game->main_line.moves.size();
    found.add_annotations(game->main_line);
    CHECK(to_pgn(read_one(to_pgn(*game))) == to_pgn(*game));
  }
  return found;
}

}  // namespace

TEST_CASE("PGN keeps comments, variations, glyphs and clocks") {
  const std::string text =
      "{Before} 1.e4!? {[%clk\n1:30:56.5] best\n  by test} (1. d4 $14 ({or} 1. c4) 1...d5)\n"
      "% an escaped line\n"
      "1... e5?? +- ; to the } end\n2. Nf3 -- 3. Nxe5 1/2-1/2 {agreed}";
  const PgnGame game = read_one(text);
  const PgnMove& first = game.main_line.moves.at(0);
  CHECK(first.clock_ms == 5'456'500);
  CHECK(first.comment == "best by test");
  CHECK(first.variations.at(0).moves.at(0).variations.at(0).comment == "or");
  CHECK(movetexts(text) ==
        Lines{"{Before} 1. e4 $5 {[%clk 1:30:56.5] best by test} (1. d4 $14 ({or} 1. c4) 1...\n"
              "d5) 1... e5 $4 $18 {to the ) end} 2. Nf3 -- 3. Nxe5 {agreed} 1/2-1/2"});
}

TEST_CASE("variations that repeat the move played, or start with a null move, stay as written") {
  for (const std::string text : {"1. e4 e5 2. Nf3 Nc6 3. Bb5 {Agreed} (3. Bb5 a6 4. Ba4) 1/2-1/2",
                                 "1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 (3... -- {a pass} 4. Qxf7#) *"}) {
    CHECK(movetexts(text) == Lines{text});
  }
}

TEST_CASE("a clock that is not a time stays in its comment") {
  for (const std::string clock : {"soon", "-0:01", "1:99:00", "99999999999:0:0", "0:00:01.x"}) {
    const std::string text = "1. e4 {[%clk " + clock + "]} *";
    CHECK(movetexts(text) == Lines{text});
    CHECK_FALSE(read_one(text).main_line.moves.at(0).clock_ms);
  }
}

TEST_CASE("the comments after a move are one comment, and are written as they were read") {
  CHECK(movetexts("1. e4 {a [%clk} {1:00] b} *") == Lines{"1. e4 {[%clk 0:01:00] a b} *"});
  CHECK(movetexts("{\uFEFFa} { } *") == Lines{"{\uFEFFa} *"});
}

TEST_CASE("PGN with impossible castling rights and no result token is read") {
  CHECK(last_fen("[SetUp \"1\"]\n[FEN \"7k/5K2/4R3/8/8/8/8/8 w KQkq - 0 1\"]\n\n1. Rh6#") ==
        "7k/5K2/7R/8/8/8/8/8 b - - 1 1");
}

TEST_CASE("indented PGN with a FEN tag but no SetUp tag is read") {
  CHECK(
      last_fen("  [White \"A\"]\n  [Black \"B\"]\n"
               "  [FEN \"4r1k1/5p1p/4n1p1/6B1/4P3/3R3P/5PK1/8 b - - 0 1\"]\n  \n  1... Nxg5  *") ==
      "4r1k1/5p1p/6p1/6n1/4P3/3R3P/5PK1/8 w - - 0 2");
}

TEST_CASE("PGN may promote without an equals sign and castle with zeros") {
  const std::string promotion = "[FEN \"4k3/P7/8/8/8/8/8/4K3 w - - 0 1\"]\n1. a8Q+ *";
  CHECK(movetexts(promotion) == Lines{"1. a8=Q+ *"});
  CHECK(last_fen(promotion) == "Q3k3/8/8/8/8/8/8/4K3 b - - 0 1");
  const std::string castling = "[FEN \"3k4/8/8/8/8/8/8/R3K3 w Q - 0 1\"]\n1.0-0-0+ *";
  CHECK(movetexts(castling) == Lines{"1. O-O-O+ *"});
  CHECK(last_fen(castling) == "3k4/8/8/8/8/8/8/2KR4 b - - 1 1");
}

TEST_CASE("PGN reads the same with a byte-order mark and with each line end") {
  const std::string plain = "[White \"Réti\"]\n\n1. e4 {é} ; x\ne5 ½-½\n";
  for (const std::string& text :
       {"\xEF\xBB\xBF" + plain, plain + "\x1A",
        std::string("[White \"Réti\"]\r\n\r\n1. e4 {é} ; x\r\ne5 ½-½\r\n"),
        std::string("[ White  \"Réti\" ]\r\r1.\u00A0e4\u00A0{é} ; x\r1… e5 1/2–1/2")}) {
    CHECK(to_pgn(read_one(text)) == to_pgn(read_one(plain)));
  }
}

TEST_CASE("bytes of a PGN that are not UTF-8 are marked, and no letter is guessed") {
  CHECK(find_tag(read_one("[White \"R\xE9ti\"] *").tags, "White") == "R\uFFFDti");
}

TEST_CASE("tag values may hold quotes and backslashes, escaped or bare") {
  const PgnGame game = read_one(R"([A "the \"x\"] \\ y"] [B "Bobby "the" Kid"]
[C "C:\Games\"]
*)");
  CHECK(game.tags ==
        PgnTags{{"A", R"(the "x"] \ y)"}, {"B", R"(Bobby "the" Kid)"}, {"C", R"(C:\Games\)"}});
}

TEST_CASE("text that looks like PGN stays text when it is written") {
  PgnGame game{.start = position_of(start_fen), .tags = {{"Odd \"name", "x\"]\n[FEN \"y\\"}}};
  game.main_line.comment = repeated("} 1-0 [Event \"x\"] % ", 30);
  const PgnGame again = read_one(to_pgn(game));
  CHECK(find_tag(again.tags, "Odd__name") == "x\"] [FEN \"y\\");
  CHECK(again.main_line.comment + " " == repeated(") 1-0 [Event \"x\"] % ", 30));
}

TEST_CASE("games are told apart without results, tags or empty lines") {
  CHECK(movetexts("[Result \"0-1\"] 1. e4 [Round \"2\"] 1. d4\n\n1. c4 1-0 1. f4\n\ne5\n\n0-1") ==
        Lines{"1. e4 0-1", "1. d4 *", "1. c4 1-0", "1. f4 e5 0-1"});
  CHECK(read_all("[Event \"A\"]\n\n[Date \"?\"]\n\n[Event \"B\"]\n").size() == 2);
  CHECK(movetexts("1. e4 *\n\xEF\xBB\xBF[Event \"joined\"]\n1. d4 *\n\n{the end}").size() == 2);
  CHECK(read_one("[Result \"1-0\"] 1. e4 *").result == "1-0");
  CHECK(read_all(" \n").empty());
}

TEST_CASE("an unclosed comment ends at the next game, whatever its first tag and indent") {
  for (const std::string tag : {"  [Event \"c\"]", "[White \"c\"]", "\uFEFF\t[ Site  \"c\"]"}) {
    const Lines games =
        movetexts("[Event \"a\"]\n\n1.e4 {oops e5 *\n \n" + tag + "\n\n1. c4 {fine} *");
    REQUIRE(games.size() == 2);
    CHECK(games[0].contains("comment is never closed"));
    CHECK(games[1] == "1. c4 {fine} *");
  }
  CHECK(read_one("1. e4 {a\n[White \"b\"]\n\n[%csl Ga1] \"c\"} e5 *").main_line.moves.size() == 2);
}

TEST_CASE("text around games is no game, and hides none") {
  for (const std::string stray : {" $18", "\n--", "\n\n--------\n", " White wins", " (time)",
                                  " (1. d4 [sic])", "\n\n{a} b", "\n2024.01.05", " }"}) {
    INFO(stray);
    const std::string game = "1. e4 1-0" + stray + "\n";
    CHECK(movetexts(repeated("[Event \"a\"]\n" + game, 2)) == Lines(2, "1. e4 1-0"));
    CHECK(movetexts(repeated(game, 2)) == Lines(2, "1. e4 1-0"));
  }
  CHECK(movetexts("Downloaded from my club\n\n[Event \"a\"]\n1. e4 *") == Lines{"1. e4 *"});
  CHECK(movetexts("e4 * d4 *") == Lines{"1. e4 *", "1. d4 *"});
  CHECK(movetexts("e4 * e5 *").at(1).contains("illegal"));
  CHECK(movetexts("Dear friend,\nhello") ==
        Lines{"game 1, line 2: the text has no tag and starts with no move"});
}

TEST_CASE("Black's first move after an empty line starts no new game") {
  for (const std::string number : {"1. ...", "1...", "1. …", "1.…"}) {
    CHECK(movetexts("1. e4 {best}\n\n" + number + " e5 2. Nf3 *") ==
          Lines{"1. e4 {best} 1... e5 2. Nf3 *"});
  }
}

TEST_CASE("PGN may join signs to moves, space its results and shorten en passant") {
  CHECK(movetexts("1. Nf3+- e5± 2. e4!?+/= d6= 3. Bb5+-+ *") ==
        Lines{"1. Nf3 $18 e5 $16 2. e4 $5 $14 d6 $10 3. Bb5+ $19 *"});
  CHECK(movetexts("1.\u00A0e4\u00A0e5±\u00A02.\u00A0d4 *") == Lines{"1. e4 e5 $16 2. d4 *"});
  CHECK(movetexts("1. e4 1 - 0 1. e4 0 – 1 1. e4 1/2 - 1/2\n1. e4 ½ - ½") ==
        Lines{"1. e4 1-0", "1. e4 0-1", "1. e4 1/2-1/2", "1. e4 1/2-1/2"});
  for (const std::string capture : {"exd6ep", "exd6e.p", "exd6ep!", "exd6 ep"}) {
    CHECK(read_one("1. e4 a6 2. e5 d5 3. " + capture).main_line.moves.size() == 5);
  }
}

TEST_CASE("0-0 is the result of a double forfeit, and castling before that") {
  const std::string tag = "[Result \"0-0\"]\n\n";
  CHECK(movetexts(tag + "0-0\n\n" + tag + "0-0 {absent}") == Lines{"*", "{absent} *"});
  CHECK(movetexts(tag + "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. 0-0 0-0") ==
        Lines{"1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O *"});
}

TEST_CASE("Chess960 is known by its tag, by file letters or by its start position") {
  const auto variant = [](const std::string& tags) { return read_one(tags + "*").start.variant(); };
  CHECK(variant("[Variant \"Fischerandom\"]") == Variant::chess960);
  CHECK(variant("[Variant \"Odds Chess\"]") == Variant::standard);
  CHECK(variant("[FEN \"" + chess960_start(0) + "\"]") == Variant::chess960);
  CHECK(variant("[FEN \"4k3/8/8/8/8/8/8/RK5R w HA\"]") == Variant::chess960);
  CHECK(variant("[FEN \"4k3/8/8/8/8/8/8/R4RK1 w KQ\"]") == Variant::standard);
}

TEST_CASE("a fault names its game and place, and the games around it still load") {
  const auto fault = [](const std::string& broken) {
    const Lines games = movetexts("1. e4 *\n\n" + broken + "\n\n[Event \"next\"]\n\n1. d4 *\n");
    REQUIRE(games.size() == 3);
    CHECK(games[0] == "1. e4 *");
    CHECK(games[2] == "1. d4 *");
    return games[1];
  };
  CHECK(fault("[White \"Réti\"]\n[Black \"\x1B\xC2\x9B\"]\n\n1. e4 Ke7 2. d4 {[no tag]} (2. c4) "
              "1-0") ==
        "game 2 ('Réti' - '  '), line 6: move 1... 'Ke7' is illegal: Black's own piece is on e7");
  CHECK(fault("1. e4 (1. e5) *").contains("move 1. 'e5' is illegal"));
  CHECK(fault("[Variant \"Atomic\"]\n1. e4 *").contains("variant 'Atomic' is not supported"));
  CHECK(fault("[FEN \"8/8/8/8/8/8/8/K7 w\"]\n*").contains("FEN tag is refused: Black has no king"));
  CHECK(fault("[Site nowhere]\n[Round \"1\"]\n1. e4 *").contains("the tag 'Site' is not"));
  CHECK(fault("1. e4 {unclosed 1-0").contains("comment is never closed"));
  CHECK(fault("1. e4 (1. d4 1-0").contains("variation is never closed"));
  CHECK(fault("1. e4 ) *").contains("closes nothing"));
  CHECK(fault("1. (e4) *").contains("follows no move"));
  CHECK(fault("1. e4 $256 *").contains("not a glyph"));
  CHECK(fault("1. e4 f5 2. Qh5+ -- *").contains("null move in check"));

  CHECK(fault("1. e4 " + repeated("(1. e4 ", 100'000)).contains("nest at most 128 deep"));
  CHECK(fault(repeated("[A \"b\"]", max_pgn_tags + 1) + "*").contains("at most 256 tags"));
  CHECK(fault("1. e4 {" + std::string(2 * max_pgn_game_bytes, 'x') + "} *").contains("at most"));
}

TEST_CASE("variations may nest as deep as the limit") {
  const auto deep =
      "1. e4 " + repeated("(1. e4 ", max_pgn_nesting) + repeated(")", max_pgn_nesting);
  Census found;
  found.add_annotations(read_one(deep).main_line);
  CHECK(found.variations == max_pgn_nesting);
}

TEST_CASE("the reader returns a game without reading far past it") {
  std::istringstream stream(repeated("1. e4 e5 *\r\n", 100'000));
  PgnReader reader(stream);
  for (int i = 0; i < 3'000; ++i) REQUIRE(reader.next().value()->main_line.moves.size() == 2);
  CHECK(stream.tellg() > 0);
  CHECK(stream.tellg() < 100'000);
}

TEST_CASE("random games read back from their PGN") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const History history = random_game(seed);
    PgnGame game{.start = history.positions()[0]};
    for (const Move move : history.moves()) game.main_line.moves.push_back({.move = move});
    CHECK(read_one(to_pgn(game)).last_position() == history.current());
  }
}

TEST_CASE("real PGN files give their games and plies" * doctest::skip(test::no_data())) {
  struct Known {
    std::string name;
    std::size_t games;
    std::size_t plies;
    std::size_t refused = 0;
  };
  for (const Known& known : std::initializer_list<Known>{
           {"anastasian-lewis", 1, 84},
           {"chessbase-empty-line", 1, 134},
           {"cutechess-fischerrandom", 4, 396},
           {"kasparov-deep-blue-1997", 6, 519},
           {"molinari-bordais-1979", 1, 10},
           {"nepomniachtchi-liren-game1", 1, 97},
           {"stockfish-learning", 1, 154},
           {"uci-moves", 1, 113},
           {"utf8-bom", 2, 0},
           {"linares_2002", 42, 3063},
           {"rav_alternative", 1, 89},
           {"cct131", 3, 274},
           {"Morphy_UTF8", 211, 13835},
           {"3_games", 3, 189},
           {"promoting", 1, 77},
           {"nikolic_arsovic_1989", 1, 538},
           {"leading-whitespace", 4, 20},
           {"black-to-move-setup", 1, 4},
           {"antichess-programfox", 0, 0, 2},
           {"saturs-jannlee-zh-lichess", 0, 0, 1},
           {"headers-and-moves-on-the-same-line", 0, 0, 3},
           // One game, with an empty line before its result.
           {"err", 0, 0, 1},
       }) {
    INFO(known.name);
    const Census found = census(known.name);
    CHECK(found.games == known.games);
    CHECK(found.plies == known.plies);
    CHECK(found.refused == known.refused);
  }
}

TEST_CASE("annotated PGN files keep their variations and glyphs" * doctest::skip(test::no_data())) {
  const auto annotations = [](const std::string& name) {
    const Census found = census(name);
    return std::to_string(found.variations) + " " + std::to_string(found.nags);
  };
  CHECK(annotations("linares_2002") == "727 415");
  CHECK(annotations("rav_alternative") == "37 18");
  CHECK(annotations("cct131") == "9 10");
}
