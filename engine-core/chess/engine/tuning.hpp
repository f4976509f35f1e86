#pragma once

#include <algorithm>
#include <array>

// The numbers that shape the search tree. Margins are in hundredths of a pawn, and depths in plies.
// They are set by judgement, not by automatic tuning. A change is kept only if it wins a match.
namespace sixfold::chess::tuning {

constexpr int aspiration_depth = 4;
constexpr int aspiration_window = 6;

/// Internal iterative reduction.
constexpr int iir_depth = 4;

/// Below this depth, the moves after one that has raised alpha get a ply less.
constexpr int alpha_raise_depth = 14;

// Hindsight on the last move's reduction.
constexpr int hindsight_reduction = 3;
constexpr int hindsight_gain = 45;

// Reverse futility pruning.
constexpr int rfp_depth = 10;
constexpr int rfp_margin_per_ply = 32;
constexpr int rfp_margin_per_ply_squared = 2;
constexpr int least_rfp_margin = 10;
constexpr int rfp_correction_percent = 40;

constexpr int razor_depth = 4;
constexpr int razor_per_ply = 160;

constexpr int null_depth = 3;
constexpr int null_margin = 80;
constexpr int null_margin_per_ply = 8;
constexpr int null_reduction = 5;
constexpr int null_depth_per_ply = 3;
constexpr int null_eval_per_ply = 75;
constexpr int null_max_eval_reduction = 4;
constexpr int null_verification_depth = 14;

constexpr int probcut_depth = 5;
constexpr int probcut_margin = 90;
constexpr int probcut_improving = 20;
constexpr int probcut_reduction = 4;

// Late move, futility, history and SEE pruning.
constexpr int lmp_base = 3;
constexpr int history_per_pruning_ply = 5000;
constexpr int futility_depth = 10;
constexpr int futility_base = 65;
constexpr int futility_per_ply = 55;
constexpr int noisy_futility_depth = 6;
constexpr int noisy_futility_base = 120;
constexpr int history_pruning_per_ply = -5500;
constexpr int see_quiet_per_ply_squared = 18;
constexpr int see_noisy_per_ply = 85;
constexpr int history_per_see = 100;

// Singular extensions. The first two margins are for each hundred plies of depth.
constexpr int singular_percent = 42;
constexpr int former_pv_singular_percent = 75;
constexpr int singular_depth = 6;
constexpr int double_extension_margin = 5;
constexpr int triple_extension_margin = 45;

// Late move reductions, in 1024ths of a ply.
constexpr int ply = 1024;
constexpr int quiet_reduction_base = 950;
constexpr int quiet_reduction_per_log = 380;
constexpr int noisy_reduction_base = 200;
constexpr int noisy_reduction_per_log = 330;
constexpr int at_pv_node = -700;
constexpr int at_cut_node = 1800;
constexpr int at_tt_pv = -1100;
constexpr int at_failed_tt_pv = 700;
constexpr int below_deep_entry = -600;
constexpr int when_not_improving = 800;
constexpr int for_check = -900;
constexpr int for_killer = -700;
constexpr int beside_noisy_hash_move = 1000;
constexpr int after_many_cutoffs = 900;
constexpr int many_cutoffs = 2;
constexpr int per_correction = -20;
constexpr int history_per_reduction = 9;
constexpr int noisy_history_per_reduction = 6;
constexpr int deeper_margin = 17;
constexpr int shallower_margin = 4;

// Move ordering, in the histories' units.
constexpr int victim_weight = 20;
constexpr int score_per_see_loss = 64;
constexpr int check_bonus = 9000;
/// By `PieceType`, for a piece that steps out of a cheaper one's reach.
constexpr std::array escape_bonus{0, 12'000, 12'000, 16'000, 24'000, 0};

// What the histories learn.
constexpr int history_bonus_per_ply = 200;
constexpr int max_history_bonus = 1700;
constexpr int history_malus_per_ply = 230;
constexpr int max_history_malus = 1300;
constexpr int clear_cutoff_margin = 40;
constexpr int shallow_cutoff_depth = 2;
constexpr int early_moves = 3;
constexpr int late_moves = 7;
constexpr int fail_low_margin = 35;
constexpr int fail_low_percent = 50;
constexpr int tempo = 20;
constexpr int history_per_gain = 12;
constexpr int max_gain_history = 600;

inline int history_bonus(int depth) {
  return std::min(history_bonus_per_ply * depth, max_history_bonus);
}
inline int history_malus(int depth) {
  return std::min(history_malus_per_ply * depth, max_history_malus);
}

// The most that each kind of correction history adds to an evaluation.
constexpr int pawn_correction = 30;
constexpr int piece_correction = 28;
constexpr int continuation_correction = 26;

/// Delta pruning: quiescence skips a capture that wins nothing from this far below alpha.
constexpr int delta_margin = 70;

/// An evaluation would shrink to nothing after this many plies without a capture or pawn move.
constexpr int fifty_move_damping_plies = 200;

}  // namespace sixfold::chess::tuning
