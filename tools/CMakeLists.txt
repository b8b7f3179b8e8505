add_compile_options(${FOURFOLD_COLD_CODE})

add_library(fourfold_tools_common STATIC common/position_options.cpp common/reading_flags.cpp)
target_include_directories(fourfold_tools_common PUBLIC .)
target_link_libraries(fourfold_tools_common PUBLIC fourfold_cli fourfold_records)

# A tool describes its own options, so that its manual page and completions cannot fall behind.
function(fourfold_describe tool form file destination)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${form}/${file})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${form})
  add_custom_command(TARGET ${tool} POST_BUILD BYPRODUCTS ${path}
                     COMMAND ${tool} --describe ${form} > ${path})
  install(FILES ${path} DESTINATION ${destination})
endfunction()

function(fourfold_tool tool)
  file(GLOB sources CONFIGURE_DEPENDS ${tool}/*.cpp)
  if(tool STREQUAL solve)
    set(sources solve/main.cpp)
  endif()
  add_executable(${tool} ${sources})
  target_link_libraries(${tool} PRIVATE ${ARGN})
  set(name ${FOURFOLD_TOOL_PREFIX}${tool})
  set_target_properties(${tool} PROPERTIES OUTPUT_NAME ${name})
  install(TARGETS ${tool})
  if(FOURFOLD_HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
    fourfold_describe(${tool} man ${name}.1 ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
  if(NOT CMAKE_CROSSCOMPILING)
    fourfold_describe(${tool} bash ${name} ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    fourfold_describe(${tool} zsh _${name} ${CMAKE_INSTALL_DATADIR}/zsh/${FOURFOLD_ZSH_FOLDER})
    fourfold_describe(${tool} fish ${name}.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
  endif()
endfunction()

set(FOURFOLD_ZSH_FOLDER site-functions CACHE STRING "Where under share/zsh completions go")

# solve turns into two other programs, which read the same command line and so share these parts.
file(GLOB parts CONFIGURE_DEPENDS solve/*.cpp)
list(FILTER parts EXCLUDE REGEX "/main.cpp$")
add_library(fourfold_solve_parts STATIC ${parts})
target_link_libraries(fourfold_solve_parts PUBLIC fourfold_tools_common fourfold_tracking fourfold_book)

# solve looks for them in libexec, whatever the system's folder for such programs is.
function(fourfold_form_of_solve name folder library)
  add_executable(${name} ${folder}/main.cpp)
  target_link_libraries(${name} PRIVATE fourfold_solve_parts ${library})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
  install(TARGETS ${name} DESTINATION libexec)
endfunction()

fourfold_form_of_solve(fourfold-rank ranks fourfold_ranks)
fourfold_tool(bookgen fourfold_tools_common fourfold_cluster fourfold_dry_run)
fourfold_tool(solve fourfold_solve_parts)
fourfold_tool(verify fourfold_tools_common fourfold_verify)
fourfold_tool(amazons fourfold_cli fourfold_amazons)

# One target, so that make works on all three at once.
add_custom_target(connect4_tools)
add_dependencies(connect4_tools solve bookgen verify)

# Those, and the programs that solve turns into, as far as this build has them.
add_custom_target(connect4_programs)
add_dependencies(connect4_programs connect4_tools fourfold-rank)

if(TARGET fourfold_server)
  fourfold_form_of_solve(fourfold-server server fourfold_server)
  add_dependencies(connect4_programs fourfold-server)
  add_custom_target(server)
  add_dependencies(server solve fourfold-server)
else()
  add_custom_target(server COMMAND ${CMAKE_COMMAND} -E echo "${FOURFOLD_WITHOUT_the_server}"
                           COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
endif()
