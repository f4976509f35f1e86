# Writes OUTPUT, the one source file that knows the commit.
if("${COMMIT}" STREQUAL "" AND EXISTS ${ROOT}/.git)
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                  WORKING_DIRECTORY ${ROOT} OUTPUT_VARIABLE COMMIT
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if("${COMMIT}" STREQUAL "")
  set(COMMIT unknown)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#include "server/app/build_info.hpp"

sixfold::server::BuildInfo sixfold::server::build_info() {
  return {"@VERSION@", "@COMMIT@", __VERSION__};
}
]])
