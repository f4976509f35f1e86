#pragma once

#include <string_view>

namespace sixfold::server::eventlog {

/// Text that many logs have, such as the set-ups of Classic and chess. Compressed runs refer back
/// into it, so it must never change, whatever becomes of the rules.
constexpr std::string_view dictionary =
    R"({"type":"created","rules":"classic/2","profile":"{\n  \"format\": \"sixfold-rules\",\n  )"
    R"(\"version\": 1,\n  \"id\": \"classic/2\",\n  \"title\": \"Classic Six-Side\",\n  \"laws\)"
    R"(": \"classic/2\",\n  \"pattern\": [\n    \"PBBP\",\n    \"PRRP\",\n    \"PNNP\",\n    \")"
    R"(PQKP\"\n  ],\n  \"rounds\": {\n    \"123456\": 40,\n    \"12345\": 40,\n    \"1245\": 40)"
    R"(,\n    \"135\": 40,\n    \"14\": 40,\n    \"14v25v36\": 40,\n    \"135v246\": 40\n  },\n)"
    R"(  \"goal\": {\n    \"123456\": 100,\n    \"12345\": 90,\n    \"1245\": 90,\n    \"135\":)"
    R"( 80,\n    \"14\": 200,\n    \"14v25v36\": 160,\n    \"135v246\": 240\n  },\n  \"points\")"
    R"(: {\n    \"pawn\": 1,\n    \"knight\": 3,\n    \"bishop\": 7,\n    \"rook\": 4,\n    \"q)"
    R"(ueen\": 10\n  },\n  \"mate_points\": 10,\n  \"reprieve_rounds\": 0,\n  \"core_points\": )"
    R"({\n    \"123456\": 3,\n    \"12345\": 3,\n    \"1245\": 3,\n    \"135\": 3,\n    \"14\":)"
    R"( 16,\n    \"14v25v36\": 3,\n    \"135v246\": 3\n  },\n  \"retreat\": true\n}\n","positio)"
    R"(n":"c31=1P,d31=1Q,e31=1K,f31=1P,c41=1P,d41=1N,e41=1N,f41=1P,c51=1P,d51=1R,e51=1R,f51=1P,)"
    R"(c61=1P,d61=1B,e61=1B,f61=1P,c13=3P,d13=3P,e13=3P,f13=3P,a33=5P,h33=2P,a43=5Q,h43=2B,a53=)"
    R"(5K,h53=2B,a63=5P,h63=2P,c83=6P,d83=6P,e83=6P,f83=6P,c14=3Q,d14=3N,e14=3R,f14=3B,a34=5P,h)"
    R"(34=2P,a44=5N,h44=2R,a54=5N,h54=2R,a64=5P,h64=2P,c84=6B,d84=6R,e84=6N,f84=6K,c15=3K,d15=3)"
    R"(N,e15=3R,f15=3B,a35=5P,h35=2P,a45=5R,h45=2N,a55=5R,h55=2N,a65=5P,h65=2P,c85=6B,d85=6R,e8)"
    R"(5=6N,f85=6Q,c16=3P,d16=3P,e16=3P,f16=3P,a36=5P,h36=2P,a46=5B,h46=2K,a56=5B,h56=2Q,a66=5P)"
    R"(,h66=2P,c86=6P,d86=6P,e86=6P,f86=6P,c38=4P,d38=4B,e38=4B,f38=4P,c48=4P,d48=4R,e48=4R,f48)"
    R"(=4P,c58=4P,d58=4N,e58=4N,f58=4P,c68=4P,d68=4K,e68=4Q,f68=4P 1 1 123456 - 0,0,0,0,0,0 - -)"
    R"(","sides":"123456","rounds":40,"goal":100,"clock":{"initial_ms":600000,"increment_ms":50)"
    R"(00},"rated":false,"listed":true,"ready_check":false}{"type":"invited","side":2}{"type":")"
    R"(vacated","side":2}{"type":"offered","side":1,"offer":"take-back"}{"type":"offer-rejected)"
    R"(","side":2,"offer":"stop"}{"type":"taken-back","steps":2,"clocks_ms":[{"type":"hinted",")"
    R"(side":1}{"type":"resumed","since":17{"type":"presence-set","side":2,"presence":"away"}"h)"
    R"(ere"}{"type":"auto-claim-set","side":1,"enabled":true}{"type":"ready-set","side":1,"read)"
    R"(y":true}{"type":"closed","reason":"{"type":"seated","side":2,"occupant":{"kind":"ai","le)"
    R"(vel":3}}"clock":null,"rated":true,"listed":false,{"type":"created","rules":"chess/1","pr)"
    R"(ofile":null,"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","sides)"
    R"(":"12","rounds":0,"goal":0,"clock":{"initial_ms":300000,"increment_ms":0},"rated":false,)"
    R"("listed":true,"ready_check":false}{"type":"seated","side":1,"occupant":{"kind":"person"})"
    R"(}{"type":"started"}{"type":"finished","outcome":{"reason":"checkmate","places":[2,1]}}ti)"
    R"(meout:resign:{"type":"finished","outcome":{"reason":"resignation","places":[1,2]}})";

}  // namespace sixfold::server::eventlog
