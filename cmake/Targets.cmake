# Queries and options are built with designated initialisers that leave most fields at their default.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_BUILD_TYPE STREQUAL "Release" OR NOT (CMAKE_BUILD_TYPE OR CMAKE_CONFIGURATION_TYPES))
  # As fast as -O3 for this code, and much quicker to build. A project that takes fourfold in and
  # sets no build type still wants a fast solver.
  add_compile_options(-O2 -DNDEBUG)
  # The tools' own code only hands options to the library, and so builds in half the time.
  set(FOURFOLD_COLD_CODE -Og)
endif()
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  set(FOURFOLD_COLD_CODE -O0)
endif()
if(FOURFOLD_WERROR)
  add_compile_options(-Werror)
endif()
if(FOURFOLD_SANITIZE)
  add_compile_options(-fsanitize=${FOURFOLD_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${FOURFOLD_SANITIZE})
endif()
if(FOURFOLD_SANITIZE MATCHES undefined AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options(-fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/ubsan.ignore)
endif()

# A static library need not wait for those that it uses.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

# fourfold_library(GROUP/FOLDER [KIND kind] USES targets...) builds the target fourfold_FOLDER.
function(fourfold_library path)
  get_filename_component(folder ${path} NAME)
  cmake_parse_arguments(ARG "" "KIND" "USES" ${ARGN})
  if(NOT ARG_KIND)
    set(ARG_KIND STATIC)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/${path}/*.cpp)
  add_library(fourfold_${folder} ${ARG_KIND} ${sources})
  set_target_properties(fourfold_${folder} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(EMSCRIPTEN)
    # Users download the module, so all but the search is made small.
    set_target_properties(fourfold_${folder} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(fourfold_${folder} PRIVATE $<IF:$<STREQUAL:${folder},search>,-O2,-Oz>)
  elseif(folder IN_LIST FOURFOLD_UNOPTIMISED)
    target_compile_options(fourfold_${folder} PRIVATE -O0)
  endif()
  # A file that switches an instruction set on must not be joined to others in a unity build.
  list(FILTER sources INCLUDE REGEX "/(portable|avx2|avx512).cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(fourfold_${folder} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(fourfold_${folder} PUBLIC ${ARG_USES})
endfunction()

file(GLOB FOURFOLD_BOOKS CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.book)

# Puts the shipped books where programs and libraries under that prefix find them.
function(fourfold_ship_books prefix)
  file(MAKE_DIRECTORY ${prefix}/share/fourfold)
  foreach(book ${FOURFOLD_BOOKS})
    configure_file(${book} ${prefix}/share/fourfold/ COPYONLY)
  endforeach()
endfunction()

# GCC 12 sees overlapping copies in plain std::string concatenation (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
