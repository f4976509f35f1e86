#include "engine-core/rubik/five/cost_tables.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>
#include <set>
#include <utility>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/rubik/small/table_source.hpp"

namespace sixfold::rubik::five {
namespace {

using Value = Coordinate::Value;

/// The chance that the walk goes on after a move.
constexpr float survival = 0.7F;
/// The greatest cost, and the halvings of the chance that it stands for.
constexpr std::int64_t greatest_cost = 255;
constexpr std::int64_t greatest_bits = 40;

/// The turns that do something to a term, one of each effect, by the signature of that effect.
std::map<std::uint64_t, int> effects_on(const Phase& phase, const Term& term) {
  std::map<std::uint64_t, int> effects;
  for (int turn = 0; turn < std::ssize(phase.turns); ++turn) {
    const std::uint64_t first = phase.coordinates[term.first].signature(turn);
    const std::uint64_t second = phase.coordinates[term.second].signature(turn);
    if (first != 0 || second != 0) effects.emplace(split_mix(first) + second, turn);
  }
  return effects;
}

/// The entries that the next phase's turns reach from the solved one.
std::set<Value> goals_of(const Phase& phase, const Term& term) {
  Reading solved{Cube(size)};
  solved.chosen = phase.choices.front();
  const Coordinate& first = phase.coordinates[term.first];
  const Coordinate& second = phase.coordinates[term.second];
  std::set<Value> goals;
  std::vector<std::pair<Value, Value>> open{{first.read(solved), second.read(solved)}};
  while (!open.empty()) {
    const auto [row, column] = open.back();
    open.pop_back();
    const Value entry = term.layout.with_index(
        [&](auto index) { return index(first.index(row), second.index(column)); });
    if (!goals.insert(entry).second) continue;
    for (const int turn : phase.keeping) {
      open.emplace_back(first.moved(row, turn), second.moved(column, turn));
    }
  }
  return goals;
}

/// A float's bits are its logarithm, near enough, and are the same on every platform.
std::byte cost_of(float chance) {
  constexpr std::int64_t greatest_fall = greatest_bits << (std::numeric_limits<float>::digits - 1);
  const std::int64_t fall = std::min<std::int64_t>(
      std::bit_cast<std::int32_t>(1.0F) - std::bit_cast<std::int32_t>(chance), greatest_fall);
  // Rounded up, so that only a goal costs nothing.
  constexpr std::int64_t unit = greatest_fall * greatest_fall / greatest_cost + 1;
  return static_cast<std::byte>((fall * fall + unit - 1) / unit);
}

/// Finds the chances by Gauss-Seidel sweeps, until one reaches no new entry.
class Walk {
 public:
  Walk(const Phase& phase, const Term& term, std::span<const int> turns, std::size_t entries)
      : first_(phase.coordinates[term.first].restricted(turns)),
        second_(phase.coordinates[term.second].restricted(turns)),
        layout_(term.layout),
        rows_(first_.values()),
        columns_(layout_.columns == 0 ? std::vector<Value>{0} : second_.values()),
        chances_(entries) {
    if (layout_.unnamed) std::erase_if(rows_, [](Value row) { return row % orders_of_four != 0; });
  }

  /// False if cancelled.
  bool settle(const std::set<Value>& goals, const small::TableSource& source) {
    for (const Value goal : goals) chances_[goal] = 1;
    std::size_t reached = 0;
    for (int sweep = 0;; ++sweep) {
      const bool finished =
          layout_.with_index([&](auto index) { return run_sweep(index, sweep, source); });
      if (!finished) return false;
      const std::size_t before =
          std::exchange(reached, chances_.size() - std::ranges::count(chances_, 0.0F));
      if (reached == before) return true;
    }
  }

  [[nodiscard]] const std::vector<float>& chances() const { return chances_; }

 private:
  bool run_sweep(auto index, int sweep, const small::TableSource& source) {
    constexpr std::size_t entries_between_reports = 1 << 16;
    const int moves = first_.move_count();
    const float share = survival / static_cast<float>(moves);
    std::vector<Value> scratch(2 * moves);
    float* const chances = chances_.data();
    std::size_t entry = 0;
    for (const Value row : rows_) {
      const Value* const next_rows = first_.successors(row, scratch.data());
      for (const Value column : columns_) {
        if (entry % entries_between_reports == 0 && !source.report(sweep / (sweep + 2.0))) {
          return false;
        }
        const Value* const next_columns =
            layout_.columns == 0 ? next_rows : second_.successors(column, &scratch[moves]);
        const auto after = [&](int move) {
          return chances[index(next_rows[move], next_columns[move])];
        };
        // In pairs, since each addition to the sum waits for the last.
        float sum = moves % 2 == 1 ? after(0) : 0;
        for (int move = moves % 2; move < moves; move += 2) sum += after(move) + after(move + 1);
        if (chances[entry] != 1) chances[entry] = sum * share;
        ++entry;
      }
    }
    return true;
  }

  Coordinate first_;
  Coordinate second_;
  Layout layout_;
  std::vector<Value> rows_;
  std::vector<Value> columns_;
  std::vector<float> chances_;
};

/// All that decides a term's table.
struct Recipe {
  Recipe(const Phase& phase, const Term& term)
      : phase(phase), term(term), goals(goals_of(phase, term)) {
    entries = static_cast<std::size_t>(phase.coordinates[term.first].count()) /
              (term.layout.unnamed ? orders_of_four : 1) * std::max(term.layout.columns, 1);
    std::uint64_t hash = entries;
    for (const Value goal : goals) hash = split_mix(hash, goal);
    for (const auto [signature, turn] : effects_on(phase, term)) {
      hash = split_mix(hash, signature);
      turns.push_back(turn);
    }
    name = "five-" + std::to_string(hash);
  }

  /// Nothing if cancelled.
  [[nodiscard]] std::optional<std::vector<std::byte>> load_or_build(
      const small::TableSource& source) const {
    if (!source.report()) return std::nullopt;
    constexpr std::size_t word = sizeof(std::uint64_t);
    const std::size_t padded = (entries + word - 1) / word * word;
    if (auto bytes = source.load(name, padded)) return bytes;
    Walk walk(phase, term, turns, entries);
    if (!walk.settle(goals, source)) return std::nullopt;
    std::vector<std::byte> bytes(padded + small::TableSource::checksum_size);
    std::ranges::transform(walk.chances(), bytes.begin(), cost_of);
    source.save(name, bytes);
    return bytes;
  }

  const Phase& phase;
  const Term& term;
  std::set<Value> goals;
  std::size_t entries;
  std::vector<int> turns;
  std::string name;
};

}  // namespace

bool CostTables::provide(std::span<Phase> phases, const TableStore& store, const Watcher& watcher) {
  std::map<std::string, Recipe> recipes;
  std::vector<std::pair<Term*, std::string>> users;
  for (Phase& phase : phases) {
    for (Term& term : phase.terms) {
      const Recipe recipe(phase, term);
      users.emplace_back(&term, recipe.name);
      recipes.emplace(recipe.name, recipe);
    }
  }
  small::TableSource source(store, watcher, static_cast<int>(recipes.size()));
  for (const auto& [name, recipe] : recipes) {
    if (!tables_.contains(name)) {
      auto bytes = recipe.load_or_build(source);
      if (!bytes) return false;
      tables_[name] = std::move(*bytes);
    }
    source.finish_table();
  }
  for (const auto& [term, name] : users) {
    term->costs = reinterpret_cast<const std::uint8_t*>(tables_[name].data());
  }
  return true;
}

}  // namespace sixfold::rubik::five
