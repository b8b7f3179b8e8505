find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

# The whole package is laid out in the build folder, where the tests and the wheel take it from.
set(package ${CMAKE_CURRENT_BINARY_DIR}/fourfold)
pybind11_add_module(fourfold_python NO_EXTRAS module.cpp)
target_link_libraries(fourfold_python PRIVATE fourfold_api)
target_compile_options(fourfold_python PRIVATE ${FOURFOLD_COLD_CODE})
set_target_properties(fourfold_python PROPERTIES OUTPUT_NAME _core
                                                 LIBRARY_OUTPUT_DIRECTORY ${package})

fourfold_ship_books(${package})
file(GLOB files CONFIGURE_DEPENDS fourfold/*.py fourfold/*.pyi fourfold/py.typed)
foreach(file ${files})
  # A link, so that an editable install follows the source.
  get_filename_component(name ${file} NAME)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC COPY_ON_ERROR)
endforeach()
