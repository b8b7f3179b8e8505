find_package(Catch2 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(folders support connect4 search notation solving book bookgen verify)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit_tests ${sources})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE fourfold_bookgen fourfold_solving fourfold_verify
                                         Catch2::Catch2WithMain)
target_compile_definitions(unit_tests PRIVATE FOURFOLD_GOLDEN="${CMAKE_CURRENT_SOURCE_DIR}/golden")
# The work is in the library, and optimising the assertions only slows the build.
target_compile_options(unit_tests PRIVATE -O0)

foreach(folder ${folders})
  add_test(NAME ${folder} COMMAND unit_tests "[${folder}]" --warn NoAssertions)
endforeach()

file(GLOB programs CONFIGURE_DEPENDS cli/test_*.py)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -B -m unittest -v ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli.${name} PROPERTIES
    ENVIRONMENT "FOURFOLD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};FOURFOLD_HAS_MPI=${MPI_CXX_FOUND}"
    SKIP_REGULAR_EXPRESSION "Ran 0 tests")
endforeach()
