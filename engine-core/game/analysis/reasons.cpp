#include "engine-core/game/analysis/reasons.hpp"

#include <algorithm>
#include <functional>

#include "engine-core/game/analysis/effects.hpp"

namespace sixfold::analysis {
namespace {

Effects effects_of(const game::Game& game, std::string_view action, Replies replies) {
  return game.setup().rules.family == game::Family::chess ? chess_effects(game, action, replies)
                                                          : cube_effects(game, action, replies);
}

/// The threat that costs most, of those that cost something and pass the test; or null.
template <class Test>
const Threat* worst(const std::vector<Threat>& threats, Test test) {
  const Threat* found = nullptr;
  for (const Threat& threat : threats) {
    if (threat.loss() > (found != nullptr ? found->loss() : 0) && test(threat)) found = &threat;
  }
  return found;
}

bool hangs(const std::vector<Threat>& threats, int cell) {
  return worst(threats, [&](const Threat& threat) { return threat.victim.cell == cell; }) !=
         nullptr;
}

bool can_be_taken(const Tension& tension, int cell) {
  return std::ranges::any_of(tension.suffered,
                             [&](const Threat& threat) { return threat.victim.cell == cell; });
}

bool is_safe(const Tension& tension, int cell) {
  return !std::ranges::contains(tension.attacked, cell) && !can_be_taken(tension, cell);
}

/// It can be taken, and whatever takes it can be taken in turn, for no less.
bool is_defended(const Tension& tension, int cell) {
  return can_be_taken(tension, cell) && !hangs(tension.suffered, cell);
}

std::string noun(const Placed& piece) { return std::string(piece.anchor ? "anchor" : piece.type); }

/// "your knight on c3", or "your queen".
std::string yours(const Placed& piece) {
  const bool unique = !piece.anchor && (piece.type == "queen" || piece.type == "king");
  return "your " + noun(piece) + (unique ? "" : " on " + piece.cell_name);
}

/// The two dearest that the moved piece attacks, of kings and pieces that hang; or none, as also if
/// the piece can be traded off.
std::vector<Placed> forked(const Effects& effects) {
  const auto trades_it = [&](const Threat& threat) {
    return threat.victim.cell == effects.moved->cell && threat.loss() >= 0;
  };
  if (!effects.moved || std::ranges::any_of(effects.after.suffered, trades_it)) return {};
  std::vector<Placed> targets;
  for (const Threat& threat : effects.after.made) {
    if (threat.attacker.cell == effects.moved->cell && threat.loss() > 0) {
      targets.push_back(threat.victim);
    }
  }
  std::ranges::stable_sort(targets, std::greater(), &Placed::value);
  if (!effects.kings.empty()) targets.insert(targets.begin(), effects.kings.front());
  // Where all pieces are worth the same, nearly every move would fork some pawns.
  std::erase_if(targets, [](const Placed& piece) { return piece.type == "pawn" && !piece.anchor; });
  targets.resize(targets.size() < 2 ? 0 : 2);
  return targets;
}

/// "your king and rook", or "two of your rooks".
std::string pair_of(const std::string& owner, const std::vector<Placed>& pieces) {
  const std::string first = noun(pieces[0]);
  const std::string second = noun(pieces[1]);
  return first == second ? "two of " + owner + first + 's' : owner + first + " and " + second;
}

std::optional<Clause> fork_clause(const Effects& effects) {
  const std::vector<Placed> targets = forked(effects);
  if (targets.empty()) return std::nullopt;
  const auto owner = [&](int index) { return std::string(targets[index].army) + "'s "; };
  if (owner(0) == owner(1)) return Clause{Topic::fork, "forks " + pair_of(owner(0), targets)};
  return Clause{Topic::fork,
                "forks " + owner(0) + noun(targets[0]) + " and " + owner(1) + noun(targets[1])};
}

/// Whether the threat still stands after the action, which has given it the answer that it lacked.
bool is_newly_answered(const Tension& after, const Threat& threat) {
  const bool stands = std::ranges::any_of(after.suffered, [&](const Threat& now) {
    return now.attacker.cell == threat.attacker.cell && now.victim.cell == threat.victim.cell;
  });
  return stands && !threat.answered && is_defended(after, threat.victim.cell);
}

std::optional<Clause> rescue_clause(const Effects& effects) {
  if (!effects.simple || !effects.moved) return std::nullopt;
  const Tension& after = effects.after;
  const int to = effects.moved->cell;
  const Threat* const averted = worst(effects.before.suffered, [&](const Threat& threat) {
    const int cell = threat.victim.cell;
    // To take the attacker is reason enough.
    if (cell == to || threat.attacker.cell == to) return false;
    if (cell == effects.from) return !threat.victim.anchor && is_safe(after, to);
    return is_safe(after, cell) || is_newly_answered(after, threat);
  });
  if (averted == nullptr) return std::nullopt;
  const Placed& piece = averted->victim;
  if (piece.cell == effects.from) {
    return Clause{Topic::rescue,
                  "saves your " + noun(piece) + " from " + describe(averted->attacker)};
  }
  return Clause{Topic::rescue, (is_safe(after, piece.cell) ? "saves " : "defends ") + yours(piece)};
}

std::optional<Clause> threat_clause(const Effects& effects) {
  if (!effects.moved || hangs(effects.after.suffered, effects.moved->cell)) return std::nullopt;
  const Threat* const made = worst(effects.after.made, [&](const Threat& threat) {
    return !hangs(effects.before.made, threat.victim.cell);
  });
  if (made == nullptr) return std::nullopt;
  return Clause{Topic::threat, "threatens " + describe(made->victim)};
}

std::string mate_in(int moves) { return "mate in " + std::to_string(moves); }

/// The weightiest first.
std::vector<Clause> merits(const Effects& effects, const SearchLine& line) {
  if (line.mate > 1) return {{Topic::mate, "forces " + mate_in(*line.mate)}};
  std::vector<Clause> clauses = effects.gains;
  if (!effects.ends_game) {
    if (auto rescue = rescue_clause(effects)) clauses.push_back(std::move(*rescue));
    if (auto fork = fork_clause(effects)) {
      if (!effects.kings.empty()) {
        std::erase_if(clauses, [](const Clause& clause) { return clause.topic == Topic::check; });
      }
      clauses.push_back(std::move(*fork));
    } else if (auto threat = threat_clause(effects)) {
      clauses.push_back(std::move(*threat));
    }
  }
  std::ranges::stable_sort(clauses, {}, &Clause::topic);
  return clauses;
}

/// For a piece that has gone somewhere to gain something, whether it can stay.
std::string_view footing(const Effects& effects, Topic topic) {
  const bool ventures = topic >= Topic::capture && topic <= Topic::fork;
  if (!ventures || !effects.moved || effects.ends_game || !effects.opposed) return "";
  if (effects.moved->type == "king" && !effects.moved->anchor) return "";
  if (is_safe(effects.after, effects.moved->cell)) return "is safe there";
  return is_defended(effects.after, effects.moved->cell) ? "is defended there" : "";
}

std::string joined(const std::string& first, std::string_view second) {
  return first + (first.contains(" and ") ? ", and " : " and ") + std::string(second);
}

/// The weightiest clause, with the next or with the piece's footing.
std::string phrase(const Effects& effects, const std::vector<Clause>& clauses) {
  if (clauses.empty()) return "";
  const Clause& first = clauses.front();
  const Clause* const second = clauses.size() > 1 ? &clauses[1] : nullptr;
  if (first.topic == Topic::ending) return first.text;
  // The capture comes first, as it leads to the rest.
  if (second != nullptr && second->topic == Topic::capture) return joined(second->text, first.text);
  if (first.topic == Topic::mate) return first.text;
  const std::string_view footnote = footing(effects, first.topic);
  if (second != nullptr && (second->topic < Topic::threat || footnote.empty())) {
    return joined(first.text, second->text);
  }
  return footnote.empty() ? first.text : joined(first.text, footnote);
}

int taken_value(const Effects& effects) { return effects.victim ? effects.victim->value : 0; }

/// The weightiest cost down to `least`, on a topic on which the best action has none.
const Clause* added_cost(const Effects& played, const Effects& best, Topic least) {
  const Clause* found = nullptr;
  for (const Clause& cost : played.costs) {
    if (cost.topic > least || (found != nullptr && found->topic <= cost.topic)) continue;
    if (!std::ranges::contains(best.costs, cost.topic, &Clause::topic)) found = &cost;
  }
  return found;
}

/// The game after a line's first action, if the line goes on with a rival's legal reply.
std::unique_ptr<game::Game> before_reply(const game::Game& game, const SearchLine& line) {
  if (line.actions.size() < 2) return nullptr;
  auto after = game.clone();
  const bool replies = after->play(line.actions[0]) && after->check(line.actions[1]) &&
                       after->turn() != game.turn() &&
                       !game::allied(game.setup().sides, game.turn(), after->turn());
  return replies ? std::move(after) : nullptr;
}

/// Words for the worse of two actions.
class Criticism {
 public:
  Criticism(const game::Game& game, const SearchLine& played, const SearchLine& best)
      : game_(game),
        played_line_(played),
        best_line_(best),
        played_(effects_of(game, played.actions.front(), Replies::tried)),
        best_(effects_of(game, best.actions.front(), Replies::tried)),
        best_merits_(merits(best_, best)) {
    if (const auto after = before_reply(game, played)) {
      reply_ = effects_of(*after, played.actions[1], Replies::ignored);
      reply_notation_ = after->check(played.actions[1])->notation;
    }
  }

  /// The gravest fault that there is.
  [[nodiscard]] std::string words() const {
    return cost(Topic::assembly)
        .or_else([&] { return allowed_mate(); })
        .or_else([&] { return missed(Topic::assembly); })
        .or_else([&] { return hanging_piece(Loss::grave); })
        .or_else([&] { return allowed_fork(); })
        .or_else([&] { return missed(Topic::promotion); })
        .or_else([&] { return cost(Topic::quiet); })
        .or_else([&] { return missed(Topic::blockade); })
        .or_else([&] { return hanging_piece(Loss::any); })
        .or_else([&] { return missed(Topic::quiet); })
        .value_or("");
  }

 private:
  using Words = std::optional<std::string>;

  /// In the cube something small nearly always hangs, and is seldom what was wrong.
  enum class Loss { any, grave };
  static constexpr int least_grave_loss = 3;

  [[nodiscard]] Words cost(Topic least) const {
    const Clause* const clause = added_cost(played_, best_, least);
    return clause != nullptr ? Words(clause->text) : std::nullopt;
  }

  [[nodiscard]] Words allowed_mate() const {
    if (played_line_.mate.value_or(0) >= 0 || best_line_.mate.value_or(0) < 0) return std::nullopt;
    return "allows " + mate_in(-*played_line_.mate);
  }

  /// The weightiest merits, down to `least`, that the best action has and the played one lacks.
  [[nodiscard]] Words missed(Topic least) const {
    const std::vector<Clause> had = merits(played_, played_line_);
    const auto lacked = std::ranges::find_if(best_merits_, [&](const Clause& merit) {
      return !std::ranges::contains(had, merit.text, &Clause::text);
    });
    if (lacked == best_merits_.end() || lacked->topic > least) return std::nullopt;
    return "misses " + game_.check(best_line_.actions.front())->notation + ", which " +
           phrase(best_, {lacked, best_merits_.end()});
  }

  [[nodiscard]] Words hanging_piece(Loss least) const {
    // In chess the search's own reply tells a piece that hangs from one that is poisoned.
    const bool refuted = reply_ && game_.setup().rules.family == game::Family::chess;
    const Threat* const threat = worst(played_.after.suffered, [&](const Threat& each) {
      return !refuted || (reply_->victim && reply_->victim->cell == each.victim.cell &&
                          reply_->from == each.attacker.cell);
    });
    if (threat == nullptr) return std::nullopt;
    const bool grave = refuted || threat->victim.anchor || threat->loss() >= least_grave_loss;
    if (least == Loss::grave && !grave) return std::nullopt;
    const Threat* const anyway =
        worst(best_.after.suffered, [](const Threat& /*each*/) { return true; });
    const int loss = threat->loss() - taken_value(played_);
    const int best_loss = (anyway != nullptr ? anyway->loss() : 0) - taken_value(best_);
    // Nothing is lost beyond a trade, or the best action loses as much or would have won more.
    if (loss <= 0 || loss <= best_loss || loss < -best_loss) return std::nullopt;
    return "leaves " + yours(threat->victim) + " to " + describe(threat->attacker);
  }

  [[nodiscard]] Words allowed_fork() const {
    if (!reply_ || reply_->ends_game) return std::nullopt;
    const std::vector<Placed> targets = forked(*reply_);
    const auto own = [&](const Placed& piece) {
      return played_.moved && piece.army == played_.moved->army;
    };
    if (targets.empty() || !std::ranges::all_of(targets, own)) return std::nullopt;
    return "allows " + reply_notation_ + ", which forks " + pair_of("your ", targets);
  }

  const game::Game& game_;
  const SearchLine& played_line_;
  const SearchLine& best_line_;
  Effects played_;
  Effects best_;
  std::vector<Clause> best_merits_;
  std::optional<Effects> reply_;  ///< Of the next action in the played line, if that is a rival's.
  std::string reply_notation_;
};

}  // namespace

std::string reason_for(const game::Game& game, const SearchLine& line) {
  const Effects effects = effects_of(game, line.actions.front(), Replies::ignored);
  return phrase(effects, merits(effects, line));
}

std::vector<Topic> topics_of(const game::Game& game, std::string_view action) {
  std::vector<Topic> topics;
  for (const Clause& clause : merits(effects_of(game, action, Replies::ignored), {})) {
    topics.push_back(clause.topic);
  }
  return topics;
}

std::string reason_against(const game::Game& game, const SearchLine& played,
                           const SearchLine& best) {
  return Criticism(game, played, best).words();
}

}  // namespace sixfold::analysis
