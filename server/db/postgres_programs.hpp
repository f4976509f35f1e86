#pragma once

#include <string>
#include <vector>

namespace sixfold::server {

/// Every copy of one of PostgreSQL's programs, or a SetupError if there is none. A cluster needs
/// its own version, so the package's comes first, and then the one that the server was built
/// beside. Those on PATH follow, and those in the folders of Debian's and Red Hat's packages.
std::vector<std::string> find_postgres_programs(const std::string& name);

}  // namespace sixfold::server
