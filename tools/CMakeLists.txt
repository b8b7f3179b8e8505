add_library(fourfold_tools_common STATIC common/position_options.cpp)
target_include_directories(fourfold_tools_common PUBLIC .)
target_link_libraries(fourfold_tools_common PUBLIC fourfold_cli fourfold_notation)

function(fourfold_tool name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE fourfold_tools_common ${ARGN})
endfunction()

fourfold_tool(bookgen fourfold_cluster)
fourfold_tool(solve fourfold_solving fourfold_book)
fourfold_tool(verify fourfold_verify)
