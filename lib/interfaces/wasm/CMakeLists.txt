# Other builds only list the file, so that clang-tidy finds it.
if(NOT EMSCRIPTEN)
  add_library(fourfold_wasm OBJECT EXCLUDE_FROM_ALL entry.cpp)
  target_link_libraries(fourfold_wasm PRIVATE fourfold_routes fourfold_book)
  return()
endif()

add_executable(fourfold_wasm entry.cpp)
target_link_libraries(fourfold_wasm PRIVATE fourfold_routes fourfold_book)
target_compile_options(fourfold_wasm PRIVATE -Oz)
set_target_properties(fourfold_wasm PROPERTIES OUTPUT_NAME module
                                               LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/host.js)
# The worker loads the module's bytes itself, so the code for the web also serves in Node.
target_link_options(fourfold_wasm PRIVATE -O2 -Wno-version-check -fwasm-exceptions --no-entry
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/host.js -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINCOMING_MODULE_JS_API=wasmBinary
  -sEXPORTED_FUNCTIONS=_fourfold_answer,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8)
include(${PROJECT_SOURCE_DIR}/cmake/WebInstall.cmake)
