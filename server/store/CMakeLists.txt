# The migrations are compiled in, so a program and its schema cannot be parted.
file(GLOB migration_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migration_files})
foreach(path IN LISTS migration_files)
  file(READ ${path} sql)
  cmake_path(GET path STEM name)
  string(APPEND migrations "Migration{\"${name}\", R\"sql(${sql})sql\"},\n")
endforeach()
file(CONFIGURE OUTPUT migration_list.inc CONTENT "@migrations@" @ONLY)

find_program(SIXFOLD_POSTGRES postgres REQUIRED)
cmake_path(GET SIXFOLD_POSTGRES PARENT_PATH postgres_folder)
set_source_files_properties(postgres_programs.cpp PROPERTIES COMPILE_DEFINITIONS
                            SIXFOLD_POSTGRES_FOLDER="${postgres_folder}")

sixfold_module(server/store
  SOURCES child.cpp custody.cpp database.cpp heartbeat.cpp lease.cpp notifier.cpp
          postgres_programs.cpp private_postgres.cpp reader.cpp schema.cpp steward.cpp store.cpp
          writer.cpp
  PUBLIC server_lobby server_tables
  PRIVATE libpqxx::pqxx PostgreSQL::PostgreSQL)
target_include_directories(server_store PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_subdirectory(people)
