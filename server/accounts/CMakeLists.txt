find_package(ICU REQUIRED COMPONENTS uc data)
sixfold_module(server/accounts
  SOURCES identity.cpp password_forms.cpp password_hasher.cpp
  PUBLIC server_runtime
  PRIVATE ${SIXFOLD_SODIUM} ICU::uc)
find_path(SIXFOLD_SODIUM_HEADERS sodium.h REQUIRED)
target_include_directories(server_accounts SYSTEM PRIVATE ${SIXFOLD_SODIUM_HEADERS})
