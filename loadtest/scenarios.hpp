#pragma once

#include <span>
#include <string_view>

namespace sixfold::load {

class Rig;

struct Scenario {
  std::string_view name;
  std::string_view summary;
  void (*run)(Rig& rig);
  bool needs_own_server = false;  ///< It restarts the server, or writes to its database.
};

std::span<const Scenario> all_scenarios();

/// Throws a SetupError if there is none.
const Scenario& find_scenario(std::string_view name);

// Each adds its figures and its targets to the rig's report.
void run_play(Rig& rig);
void run_throughput(Rig& rig);
void run_spectators(Rig& rig);
void run_ai(Rig& rig);
void run_idle(Rig& rig);
void run_soak(Rig& rig);
void run_restart(Rig& rig);
void run_history(Rig& rig);

}  // namespace sixfold::load
