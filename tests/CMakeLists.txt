find_package(Catch2 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Tests are joined only if that is asked for, so that a new one may use any name.
unset(CMAKE_UNITY_BUILD)

if(FOURFOLD_SANITIZE)
  # These would take minutes there, and run little code that the others do not.
  set(chosen "~[slow]")
endif()

# Apart from the tests, so that it is optimised.
add_library(reference_solver STATIC reference_solver.cpp)
target_link_libraries(reference_solver PUBLIC fourfold_connect4)

# Every folder that has tests is run, so none can be forgotten.
file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM paths REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES paths)
if(NOT TARGET fourfold_server)
  list(REMOVE_ITEM paths interfaces/server)
endif()
foreach(path ${paths})
  get_filename_component(folder ${path} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${path}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE .)
  if(folder STREQUAL api)
    set(libraries fourfold::fourfold)
  elseif(folder STREQUAL server)
    set(libraries fourfold_server)
  else()
    set(libraries fourfold_by_cost fourfold_cluster fourfold_ranks fourfold_verify fourfold_amazons
                  reference_solver)
  endif()
  target_link_libraries(${folder}_tests PRIVATE ${libraries} Catch2::Catch2WithMain)
  target_compile_definitions(${folder}_tests PRIVATE
                             FOURFOLD_GOLDEN="${CMAKE_CURRENT_SOURCE_DIR}/golden")
  # The work is in the library, and optimising the assertions only slows the build.
  target_compile_options(${folder}_tests PRIVATE -O0 -Wno-psabi)
  add_test(NAME ${folder} COMMAND ${folder}_tests --warn NoAssertions ${chosen})
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran")
endforeach()

add_test(NAME system.numa COMMAND system_tests [numa])
set_tests_properties(system.numa PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: "
                                            FAIL_REGULAR_EXPRESSION "No tests ran")

add_subdirectory(faults)

set(run_unittests Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run_unittests.py)
file(GLOB programs CONFIGURE_DEPENDS tools/test_*.py)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME tools.${name} COMMAND ${run_unittests} . ${name}.py
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tools)
  set_tests_properties(tools.${name} PROPERTIES
    ENVIRONMENT "FOURFOLD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};FOURFOLD_HAS_MPI=${MPI_CXX_FOUND}"
    SKIP_RETURN_CODE 77)
endforeach()

if(FOURFOLD_PYTHON)
  add_test(NAME python COMMAND ${run_unittests} ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;FOURFOLD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endif()

if(TARGET fourfold_server)
  add_subdirectory(interfaces/server)
endif()

if(FOURFOLD_FUZZ)
  add_subdirectory(fuzz)
endif()
