// Reads each reason back as a person would, and has a witness confirm every clause of it.

#include <functional>
#include <map>
#include <random>
#include <set>

#include <doctest/doctest.h>

#include "engine-core/game/analysis/reasons.hpp"
#include "tests/engine-core/game/analysis/witness.hpp"
#include "tests/engine-core/game/games.hpp"

namespace sixfold::analysis::test {
namespace {

using Words = std::vector<std::string>;

/// An action, between the positions before and after it.
struct Claimed {
  Claimed(const Witness& before, std::string_view action)
      : before(before),
        after(before.after(action)),
        side(before.game->turn()),
        shown(after.game->step_view(after.game->steps().size() - 1)) {
    if (!shown.arrows.empty()) {
      from = shown.arrows.front().from;
      to = shown.arrows.front().to;
    }
  }

  [[nodiscard]] int change(int game::SideView::* field, Side of = 0) const {
    return after.seat(of != 0 ? of : side).*field - before.seat(of != 0 ? of : side).*field;
  }
  [[nodiscard]] int rivals_anchors_made() const {
    int made = 0;
    for (const auto& seat : after.view.sides) {
      if (seat.side != side) made += change(&game::SideView::anchors, seat.side);
    }
    return made;
  }
  [[nodiscard]] bool ends(game::EndReason reason) const {
    return after.game->outcome() && after.game->outcome()->reason == reason;
  }
  /// How many teams are first, if the mover's is among them; else 0.
  [[nodiscard]] int winners() const {
    const auto outcome = after.game->outcome();
    if (!outcome || outcome->places[side - 1] != 1) return 0;
    return static_cast<int>(
        std::ranges::count_if(game::teams_of(after.game->setup().sides),
                              [&](auto& team) { return outcome->places[team[0] - 1] == 1; }));
  }
  [[nodiscard]] int needed() const { return before.game->setup().rules.profile->anchors_to_win; }
  [[nodiscard]] bool in_core(int cell) const {
    return std::ranges::contains(after.view.core, cell);
  }

  /// Whether the mover has a piece that fits the words and passes the test.
  [[nodiscard]] bool has(const std::string& noun, const std::string& cell_name,
                         const std::function<bool(int)>& test) const {
    return after.any([&](int cell) {
      return after.army(cell) == side && after.is(cell, "", noun, cell_name) && test(cell);
    });
  }

  [[nodiscard]] bool leaves(const std::string& noun, const std::string& cell_name,
                            const Words& words) const {
    const auto attacker = std::span(words).last(3);
    return has(noun, cell_name, [&](int cell) {
      return after.any([&](int rival) {
        return after.is(rival, attacker[0], attacker[1], attacker[2]) && after.wins(rival, cell);
      });
    });
  }

  [[nodiscard]] bool rescues(const Words& words, bool (Witness::*state)(int) const) const {
    return has(words[0], words.size() > 1 ? words[1] : "", [&](int cell) {
      return cell != to && before.can_be_taken(cell) && (after.*state)(cell);
    });
  }

  [[nodiscard]] bool forks(const std::string& army, const std::string& noun,
                           const std::string& other_army, const std::string& other_noun) const {
    const auto hit = [&](int cell) {
      const bool checked = std::ranges::contains(after.view.checks, cell);
      return after.against(cell, side) &&
             (checked ? after.attacks(to, cell) : after.wins(to, cell));
    };
    return after.any([&](int one) {
      return after.is(one, army, noun) && hit(one) && after.any([&](int other) {
        return other != one && after.is(other, other_army, other_noun) && hit(other);
      });
    });
  }

  const Witness& before;
  Witness after;
  Side side;
  game::ActionView shown;
  int from = -1;
  int to = -1;
};

using C = const Claimed&;
using W = const Words&;
using game::EndReason;
using game::SideView;

std::string singular(const std::string& plural) { return plural.substr(0, plural.size() - 1); }

bool reply_forks(C c, const std::string& reply, const std::string& one, const std::string& other) {
  const std::string army = c.after.seat(c.side).name;
  return Claimed(c.after, reply).forks(army, one, army, other);
}

bool could_threaten_assembly(C c, Side rival) {
  const auto game = c.after.on_turn_of(rival);
  return c.after.gets_turn(rival) && std::ranges::any_of(game->legal_actions(), [&](auto& action) {
           game->play(action.action).value();
           const int anchors = game::cube_position(*game).anchors(rival);
           game->undo();
           return anchors >= c.needed();
         });
}

/// A `%` stands for one word. Of two patterns that start alike, the longer comes first.
const std::vector<std::pair<std::string_view, bool (*)(C, W)>> clauses = {
    {"takes a %",
     [](C c, W w) {
       if (!c.before.board->top(c.to)) return c.shown.capture && w[0] == "pawn";
       return c.shown.capture && c.before.is(c.to, "", w[0]) && c.before.against(c.to, c.side);
     }},
    {"lands on % 's % for % points",
     [](C c, W w) {
       return !c.shown.capture && c.before.is(c.to, w[0], w[1]) &&
              c.change(&SideView::points) - c.after.seat(c.side).income == std::stoi(w[2]);
     }},
    {"is safe there", [](C c, W) { return !c.after.game->outcome() && c.after.is_safe(c.to); }},
    {"is defended there", [](C c, W) { return c.after.is_defended(c.to); }},
    {"promotes to a %",
     [](C c, W w) { return c.before.is(c.from, "", "pawn") && c.after.is(c.to, "", w[0]); }},
    {"develops a %",
     [](C c, W w) { return c.after.is(c.to, "", w[0]) && c.from / 8 == (c.side == 1 ? 0 : 7); }},
    {"castles", [](C c, W) { return c.after.game->steps().back().notation.starts_with("O-O"); }},
    {"brings a % back from the reserve",
     [](C c, W w) {
       return c.shown.kind == game::ActionKind::restore && c.after.is(c.to, "", w[0]);
     }},
    {"takes your mated king home", [](C c, W) { return c.before.view.mated_by != 0; }},
    {"gets out of check",
     [](C c, W) {
       const auto checked = [&](const Witness& at) {
         return std::ranges::any_of(at.view.checks,
                                    [&](int cell) { return at.army(cell) == c.side; });
       };
       return checked(c.before) && !checked(c.after);
     }},
    {"gives check", [](C c, W) { return c.after.checks(c.side, 3 - c.side); }},
    {"checks % 's king", [](C c, W w) { return c.after.checks(c.side, c.after.side_named(w[0])); }},
    {"gives checkmate", [](C c, W) { return c.ends(EndReason::checkmate); }},
    {"mates % unless another side frees it",
     [](C c, W w) {
       const Side rival = c.after.side_named(w[0]);
       return c.after.gets_turn(rival) && c.after.checks(c.side, rival) && c.after.is_mated(rival);
     }},
    {"mates %",
     [](C c, W w) {
       const Side rival = c.after.side_named(w[0]);
       return !c.after.game->in_play(rival) ||
              (c.after.game->turn() == rival && c.after.view.mated_by == c.side);
     }},
    {"allows mate by %",
     [](C c, W w) { return Claimed(c.after, w[0]).ends(EndReason::checkmate); }},
    {"allows % to mate by %",
     [](C c, W w) {
       const Side rival = c.after.side_named(w[0]);
       return c.after.gets_turn(rival) &&
              Witness(c.after.on_turn_of(rival)).after(w[1]).is_mated(c.side);
     }},
    {"allows % which forks your % and %",
     [](C c, W w) { return reply_forks(c, w[0], w[1], w[2]); }},
    {"allows % which forks two of your %",
     [](C c, W w) { return reply_forks(c, w[0], singular(w[1]), singular(w[1])); }},
    {"forks % 's % and % 's %", [](C c, W w) { return c.forks(w[0], w[1], w[2], w[3]); }},
    {"forks % 's % and %", [](C c, W w) { return c.forks(w[0], w[1], w[0], w[2]); }},
    {"forks two of % 's %",
     [](C c, W w) { return c.forks(w[0], singular(w[1]), w[0], singular(w[1])); }},
    {"threatens % 's % on %",
     [](C c, W w) {
       return c.after.any([&](int cell) {
         return c.after.is(cell, w[0], w[1], w[2]) && c.after.any([&](int own) {
           return c.after.army(own) == c.side && c.after.wins(own, cell);
         });
       });
     }},
    {"leaves your % on % to % 's % on %", [](C c, W w) { return c.leaves(w[0], w[1], w); }},
    {"leaves your % to % 's % on %", [](C c, W w) { return c.leaves(w[0], "", w); }},
    {"saves your % from % 's % on %",
     [](C c, W w) {
       return c.before.is(c.from, "", w[0]) && c.after.is_safe(c.to) && c.before.any([&](int cell) {
         return c.before.is(cell, w[1], w[2], w[3]) && c.before.can_take(cell, c.from);
       });
     }},
    {"saves your % on %", [](C c, W w) { return c.rescues(w, &Witness::is_safe); }},
    {"saves your %", [](C c, W w) { return c.rescues(w, &Witness::is_safe); }},
    {"defends your % on %", [](C c, W w) { return c.rescues(w, &Witness::is_defended); }},
    {"defends your %", [](C c, W w) { return c.rescues(w, &Witness::is_defended); }},
    {"enters the core for 1 point a turn",
     [](C c, W) {
       return !c.in_core(c.from) && c.in_core(c.to) && c.change(&SideView::income) == 1;
     }},
    {"leaves the core at a cost of 1 point a turn",
     [](C c, W) {
       return c.in_core(c.from) && !c.in_core(c.to) && c.change(&SideView::income) == -1;
     }},
    {"makes an anchor on %",
     [](C c, W w) { return c.after.anchored(w[0], c.side) && !c.before.anchored(w[0], c.side); }},
    {"gives up your anchor on %",
     [](C c, W w) { return c.before.anchored(w[0], c.side) && !c.after.anchored(w[0], c.side); }},
    {"cancels % 's anchor on %",
     [](C c, W w) {
       const Side rival = c.after.side_named(w[0]);
       return c.before.anchored(w[1], rival) && c.after.board->cell_name(c.to) == w[1];
     }},
    {"uncovers % 's anchor on %",
     [](C c, W w) {
       const Side rival = c.after.side_named(w[0]);
       return c.after.anchored(w[1], rival) && c.after.board->cell_name(c.from) == w[1];
     }},
    {"gains % %", [](C c, W w) { return c.change(&SideView::anchors) == std::stoi(w[0]); }},
    {"loses % %", [](C c, W w) { return c.change(&SideView::anchors) == -std::stoi(w[0]); }},
    {"costs your rivals % %", [](C c, W w) { return c.rivals_anchors_made() == -std::stoi(w[0]); }},
    {"gives your rivals % %", [](C c, W w) { return c.rivals_anchors_made() == std::stoi(w[0]); }},
    {"spends % points on a layer turn",
     [](C c, W w) {
       return c.shown.kind == game::ActionKind::layer_turn &&
              c.after.seat(c.side).income - c.change(&SideView::points) == std::stoi(w[0]);
     }},
    {"threatens to win by assembly",
     [](C c, W) {
       return c.after.gets_turn(c.side) && c.after.seat(c.side).anchors >= c.needed();
     }},
    {"stops % 's assembly",
     [](C c, W w) {
       const Side rival = c.after.side_named(w[0]);
       return c.before.seat(rival).anchors >= c.needed() &&
              c.after.seat(rival).anchors < c.needed();
     }},
    {"leaves % enough anchors to win by assembly",
     [](C c, W w) {
       const Side rival = c.after.side_named(w[0]);
       return c.after.gets_turn(rival) && c.after.seat(rival).anchors >= c.needed();
     }},
    {"lets % threaten an assembly",
     [](C c, W w) { return could_threaten_assembly(c, c.after.side_named(w[0])); }},
    {"lets % win by assembly",
     [](C c, W w) {
       return c.ends(EndReason::assembly) &&
              c.after.game->outcome()->places[c.after.side_named(w[0]) - 1] == 1;
     }},
    {"reaches the goal of % points",
     [](C c, W w) {
       const int goal = std::stoi(w[0]);
       return c.after.view.goal == goal && c.before.seat(c.side).points < goal &&
              c.after.seat(c.side).points >= goal;
     }},
    {"wins the game", [](C c, W) { return c.winners() == 1; }},
    {"ends the game in a shared first place", [](C c, W) { return c.winners() > 1; }},
    {"draws by stalemate", [](C c, W) { return c.ends(EndReason::stalemate); }},
    {"draws the game", [](C c, W) { return c.winners() == 2; }},
    {"lets a draw be claimed by repetition",
     [](C c, W) { return c.after.game->claim() == EndReason::threefold; }},
    {"lets a draw be claimed by the fifty-move rule",
     [](C c, W) { return c.after.game->claim() == EndReason::fifty_move; }},
};

Words tokens(std::string phrase) {
  std::erase(phrase, ',');
  Words all;
  for (const std::string_view word : words(phrase)) {
    const bool possessive = word.ends_with("'s");
    all.emplace_back(word.substr(0, word.size() - (possessive ? 2 : 0)));
    if (possessive) all.emplace_back("'s");
  }
  return all;
}

/// The words that stand for each `%`, if the text starts with the pattern, which is then taken off.
std::optional<Words> take(std::span<const std::string>& text, std::string_view pattern) {
  if (pattern.substr(0, pattern.find(' ')) != text.front()) return std::nullopt;
  const auto parts = words(pattern);
  if (parts.size() > text.size()) return std::nullopt;
  Words found;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i] == "%") found.push_back(text[i]);
    if (parts[i] != "%" && parts[i] != text[i]) return std::nullopt;
  }
  text = text.subspan(parts.size());
  return found;
}

using Seen = std::set<std::string_view>;

bool is_true(C claimed, std::span<const std::string> text, Seen& seen) {
  if (text.empty()) return true;
  if (const auto better = take(text, "misses % which")) {
    const Claimed missed(claimed.before, better->front());
    return missed.shown.action != claimed.shown.action && is_true(missed, text, seen);
  }
  for (const auto& [pattern, holds] : clauses) {
    const auto found = take(text, pattern);
    if (!found) continue;
    seen.insert(pattern);
    return holds(claimed, *found) &&
           (text.empty() || (take(text, "and") && is_true(claimed, text, seen)));
  }
  return false;
}

/// Mostly a capture or a move into the core, as those lead to positions with something to say.
std::string lively_action(const game::Game& game, const game::View& view, std::mt19937& random) {
  const auto actions = game.legal_actions();
  const unsigned mood = random() % 8;
  std::vector<const game::ActionView*> liked;
  for (const game::ActionView& action : actions) {
    const int to = action.arrows.empty() ? -1 : action.arrows.front().to;
    const auto own_target = [&](const game::TargetView& target) {
      return target.cell == to && target.side == game.turn() && !target.anchored &&
             std::ranges::any_of(view.pieces, [&](const game::PieceView& piece) {
               return piece.cell == action.arrows.front().from && piece.type == target.type;
             });
    };
    if ((mood < 2 && action.capture) || (mood == 2 && std::ranges::contains(view.core, to)) ||
        (mood == 3 && to < 0) || (mood > 3 && std::ranges::any_of(view.targets, own_target))) {
      liked.push_back(&action);
    }
  }
  return (liked.empty() ? actions[random() % actions.size()] : *liked[random() % liked.size()])
      .action;
}

void check_random_games(const game::Setup& setup, int positions, std::mt19937& random, Seen& seen) {
  constexpr std::size_t longest_game = 150;
  Witness at(game::test::played(setup));
  for (int i = 0; i < positions; ++i) {
    const Claimed played(at, lively_action(*at.game, at.view, random));
    SearchLine line{.actions = {played.shown.action}};
    const bool over = played.after.game->outcome().has_value();
    if (!over) line.actions.push_back(lively_action(*played.after.game, played.after.view, random));
    const SearchLine other{.actions = {lively_action(*at.game, at.view, random)}};
    for (const auto& reason : {reason_for(*at.game, line), reason_against(*at.game, line, other)}) {
      if (is_true(played, tokens(reason), seen)) continue;
      FAIL_CHECK(setup.rules.id, " ", setup.sides, " ", at.game->position(), ": ",
                 line.actions.front(), " ", reason);
    }
    const bool again = over || at.game->steps().size() >= longest_game;
    at = again ? Witness(game::test::played(setup)) : at.after(line.actions.front());
  }
}

TEST_CASE("every reason given in random games is true, under all laws and line-ups") {
  std::mt19937 random(doctest::getContextOptions()->rand_seed);
  Seen seen;
  for (const auto* key : {"chess", "chess960"}) {
    check_random_games({game::test::rules(key)}, 600, random, seen);
  }
  for (const auto& profile : cube::every_built_in_profile()) {
    const game::Rules rules = game::cube_rules(profile);
    const int positions = rules.lineups.size() > 1 ? 130 : 400;
    for (const game::Lineup& lineup : rules.lineups) {
      // With a near goal and limit, more games end.
      const game::Setup setup{
          .rules = rules,
          .sides = lineup.sides,
          .rounds = 20,
          .goal = lineup.goal != 0 ? std::optional(lineup.goal * 2 / 3) : std::nullopt};
      check_random_games(setup, positions, random, seen);
    }
  }
  // The rarest, such as draws, have drawn examples.
  CHECK(seen.size() >= clauses.size() - 10);
}

}  // namespace
}  // namespace sixfold::analysis::test
