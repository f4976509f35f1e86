#pragma once

namespace sixfold::server {

struct BuildInfo {
  const char* version;
  const char* commit;  ///< Ends in "-dirty" if files had been changed; "unknown" without Git.
  const char* compiler;
};

/// Which build this is. build_info.cmake writes the definition.
BuildInfo build_info();

}  // namespace sixfold::server
