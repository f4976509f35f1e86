# bin/<name>.{js,wasm,d.ts}: an ES module.
function(sixfold_wasm_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;OPTIONS")
  add_executable(${name})
  sixfold_unit(${name} ${name} ${arg_SOURCES} OPTIMIZE -Os)
  target_link_libraries(${name} PRIVATE sixfold_game sixfold_records embind ${arg_LIBRARIES})
  target_link_options(${name} PRIVATE
    -Wno-version-check -Wno-linkflags
    "SHELL:--emit-tsd ${name}.d.ts"
    -sMODULARIZE -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH
    # The page's content security policy forbids eval.
    -sDYNAMIC_EXECUTION=0
    # A first build compiles each system library that it links, so link no more than is used.
    -sAUTO_JS_LIBRARIES=0 -sAUTO_NATIVE_LIBRARIES=0 -sFILESYSTEM=0
    ${arg_OPTIONS})

  # Embind declares string fields as any buffer that it could read one from. They come out as
  # strings.
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM
    COMMAND sed -i "s/^type EmbindString = .*/type EmbindString = string/"
            $<TARGET_FILE_DIR:${name}>/${name}.d.ts)
endfunction()

# The rules, which every table loads.
sixfold_wasm_module(sixfold_rules
  SOURCES action_list.cpp bindings.cpp diagram_bindings.cpp scoring_bindings.cpp
          table_bindings.cpp variation_bindings.cpp
  LIBRARIES sixfold_diagram sixfold_table
  OPTIONS -sENVIRONMENT=web,node -sSTACK_SIZE=1MB)

# PGN, game files and the names of openings, which are loaded on first use.
sixfold_wasm_module(sixfold_archive
  SOURCES archive_bindings.cpp pgn_values.cpp
  LIBRARIES sixfold_chess_openings
  OPTIONS -sENVIRONMENT=web,node -sSTACK_SIZE=1MB)

# The engines, which a worker loads on demand. Each network is a download of its own.
sixfold_wasm_module(sixfold_engine
  SOURCES engine_bindings.cpp networks.cpp
  LIBRARIES sixfold_ai sixfold_analysis
  OPTIONS -sENVIRONMENT=web,worker,node -sSTACK_SIZE=4MB)

# The Rubik cube, which the studio loads in its page, and again in a worker to solve.
sixfold_wasm_module(sixfold_studio
  SOURCES rubik_bindings.cpp rubik_solver_bindings.cpp rubik_text_bindings.cpp
  LIBRARIES sixfold_rubik_files sixfold_rubik_solver
  OPTIONS -sENVIRONMENT=web,worker,node -sSTACK_SIZE=4MB)
