# These tests need modules from the system's packages, which a Python of the user's own cannot see.
find_program(FOURFOLD_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB programs CONFIGURE_DEPENDS test_*.py)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME server.${name} COMMAND ${FOURFOLD_SYSTEM_PYTHON} -B ../../run_unittests.py . ${name}.py
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(server.${name} PROPERTIES
    ENVIRONMENT "FOURFOLD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONPATH=../../tools"
    SKIP_RETURN_CODE 77)
endforeach()
