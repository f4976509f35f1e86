#pragma once

// The numbers that shape the search tree. Margins are in hundredths of a pawn, and depths in plies.
// They are set by judgement, not by automatic tuning. A change is kept only if it wins a match.
namespace sixfold::chess::tuning {

constexpr int aspiration_depth = 4;
constexpr int aspiration_window = 10;

/// Internal iterative reduction.
constexpr int iir_depth = 4;

// Reverse futility pruning.
constexpr int rfp_depth = 8;
constexpr int rfp_margin_per_ply = 45;
constexpr int rfp_margin_per_ply_squared = 10;

constexpr int razor_depth = 3;
constexpr int razor_per_ply = 220;

constexpr int null_depth = 3;
constexpr int null_reduction = 4;
constexpr int null_depth_per_ply = 3;
constexpr int null_eval_per_ply = 120;
constexpr int null_max_eval_reduction = 3;
constexpr int null_verification_depth = 14;

constexpr int probcut_depth = 5;
constexpr int probcut_margin = 130;
constexpr int probcut_reduction = 4;

// Late move, futility, history and SEE pruning.
constexpr int lmp_base = 3;
constexpr int futility_depth = 8;
constexpr int futility_base = 85;
constexpr int futility_per_ply = 65;
constexpr int history_pruning_depth = 4;
constexpr int history_pruning_per_ply = -3000;
constexpr int see_quiet_per_ply_squared = 22;
constexpr int see_noisy_per_ply = 95;

constexpr int singular_depth = 6;
constexpr int singular_margin_per_ply = 1;
constexpr int double_extension_margin = 12;
constexpr int max_double_extensions = 8;

// Late move reductions, in 1024ths of a ply.
constexpr int ply = 1024;
constexpr int quiet_reduction_base = 820;
constexpr int quiet_reduction_per_log = 440;
constexpr int noisy_reduction_base = -100;
constexpr int noisy_reduction_per_log = 330;
constexpr int at_root = -1024;
constexpr int at_cut_node = 1300;
constexpr int at_tt_pv = -1024;
constexpr int when_not_improving = 700;
constexpr int for_check = -1024;
constexpr int for_killer = -900;
constexpr int beside_noisy_hash_move = 800;
constexpr int after_many_cutoffs = 800;
constexpr int many_cutoffs = 3;
constexpr int history_per_reduction = 8;
constexpr int deeper_margin = 35;
constexpr int shallower_margin = 6;

constexpr int history_bonus_per_ply = 280;
constexpr int history_bonus_base = -180;
constexpr int max_history_bonus = 2300;

/// Delta pruning: quiescence skips a capture that wins nothing from this far below alpha.
constexpr int delta_margin = 90;

/// An evaluation would shrink to nothing after this many plies without a capture or pawn move.
constexpr int fifty_move_damping_plies = 220;

}  // namespace sixfold::chess::tuning
