# The server reads solve's own command line, so the two share all of solve but its main.
get_target_property(sources solve SOURCES)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(fourfold_solve_parts STATIC ${sources})
get_target_property(libraries solve LINK_LIBRARIES)
target_link_libraries(fourfold_solve_parts PUBLIC ${libraries})
set_property(TARGET solve PROPERTY SOURCES ${PROJECT_SOURCE_DIR}/tools/solve/main.cpp)
set_property(TARGET solve PROPERTY LINK_LIBRARIES fourfold_solve_parts)

add_executable(fourfold-server main.cpp)
target_link_libraries(fourfold-server PRIVATE fourfold_solve_parts fourfold_server)
# solve looks for it there, whatever the system's folder for such programs is.
set_target_properties(fourfold-server PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
install(TARGETS fourfold-server DESTINATION libexec)
add_dependencies(server fourfold-server)
