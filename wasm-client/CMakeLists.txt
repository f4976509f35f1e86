# bin/sixfold_rules.{js,wasm,d.ts}: the rules as an ES module, for browsers and Node.
add_executable(sixfold_rules action_list.cpp bindings.cpp)
target_link_libraries(sixfold_rules PRIVATE sixfold_game sixfold_records embind)
set_source_files_properties(bindings.cpp PROPERTIES COMPILE_OPTIONS -Os)
target_link_options(sixfold_rules PRIVATE
  -Wno-version-check -Wno-linkflags
  "SHELL:--emit-tsd sixfold_rules.d.ts"
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,node
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
  # The page's content security policy forbids eval.
  -sDYNAMIC_EXECUTION=0
  # A first build compiles each system library that it links, so link no more than is used.
  -sAUTO_JS_LIBRARIES=0 -sAUTO_NATIVE_LIBRARIES=0 -sFILESYSTEM=0)

# Embind declares string fields as any buffer that it could read one from. They come out as strings.
add_custom_command(TARGET sixfold_rules POST_BUILD VERBATIM
  COMMAND sed -i "s/^type EmbindString = .*/type EmbindString = string/"
          $<TARGET_FILE_DIR:sixfold_rules>/sixfold_rules.d.ts)
