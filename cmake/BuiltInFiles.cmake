# fourfold_build_in(TARGET files...) gives the target a built_in_files.inc, which has the line
# `add_file("NAME", "TEXT");` for each of the files.
function(fourfold_build_in target)
  set(calls "")
  foreach(path ${ARGN})
    get_filename_component(name ${path} NAME)
    file(READ ${path} text)
    string(APPEND calls "add_file(\"${name}\", R\"built_in(${text})built_in\");\n")
  endforeach()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_files)
  file(CONFIGURE OUTPUT ${folder}/built_in_files.inc CONTENT "@calls@" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
