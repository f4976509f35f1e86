#pragma once

// The numbers that shape the search tree. Margins are in hundredths of a pawn, and depths in plies.
// A change to one is kept only if it wins a match.
namespace sixfold::chess::tuning {

constexpr int aspiration_depth = 4;
constexpr int aspiration_window = 10;

/// A position with no hash move has not mattered so far, and is searched a ply less deeply.
constexpr int unhinted_depth = 4;

// Reverse futility: so far above beta that the few plies left will not bring it down.
constexpr int surplus_depth = 8;
constexpr int surplus_per_ply = 45;
constexpr int surplus_per_ply_squared = 10;

// Razoring: so far below alpha that only a capture can help.
constexpr int razor_depth = 3;
constexpr int razor_per_ply = 220;

constexpr int null_depth = 3;
constexpr int null_reduction = 4;
constexpr int null_depth_per_ply = 3;
constexpr int null_surplus_per_ply = 120;
constexpr int null_most_for_surplus = 3;
constexpr int null_verified_depth = 14;

// ProbCut: a capture that beats beta by a margin in a shallow search will beat it in a deep one.
constexpr int probcut_depth = 5;
constexpr int probcut_margin = 130;
constexpr int probcut_reduction = 4;

// Moves that are not tried at all, near the leaves.
constexpr int late_moves = 3;
constexpr int futility_depth = 8;
constexpr int futility_base = 85;
constexpr int futility_per_ply = 65;
constexpr int bad_record_depth = 4;
constexpr int bad_record_per_ply = -3000;
constexpr int quiet_loss_per_ply_squared = 22;
constexpr int noisy_loss_per_ply = 95;

// Singular extension: the hash move is searched deeper if all others fall well short of it.
constexpr int singular_depth = 6;
constexpr int singular_margin_per_ply = 1;
constexpr int double_extension_margin = 12;
constexpr int most_double_extensions = 8;

// Late-move reductions, in 1024ths of a ply.
constexpr int ply = 1024;
constexpr int quiet_reduction_base = 820;
constexpr int quiet_reduction_per_log = 440;
constexpr int noisy_reduction_base = -100;
constexpr int noisy_reduction_per_log = 330;
constexpr int at_root = -1024;
constexpr int at_cut_node = 1300;
constexpr int on_main_line = -1024;
constexpr int when_not_improving = 700;
constexpr int for_check = -1024;
constexpr int for_killer = -900;
constexpr int beside_noisy_hash_move = 800;
constexpr int after_many_cutoffs = 800;
constexpr int many_cutoffs = 3;
constexpr int record_per_reduction = 8;
constexpr int deeper_margin = 35;
constexpr int shallower_margin = 6;

constexpr int bonus_per_ply = 280;
constexpr int bonus_base = -180;
constexpr int largest_bonus = 2300;

/// In quiescence, a capture that wins nothing is not tried from this far below alpha.
constexpr int capture_futility = 90;

/// An evaluation would shrink to nothing after this many plies without a capture or pawn move.
constexpr int fading_plies = 220;

}  // namespace sixfold::chess::tuning
