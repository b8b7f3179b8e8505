# Queries and options are built with designated initialisers that leave most fields at their default.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  # As fast as -O3 for this code, and much quicker to build.
  add_compile_options(-O2)
endif()
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
endif()
if(FOURFOLD_WERROR)
  add_compile_options(-Werror)
endif()
if(FOURFOLD_SANITIZE)
  add_compile_options(-fsanitize=${FOURFOLD_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${FOURFOLD_SANITIZE})
endif()

# fourfold_library(FOLDER USES targets...) builds lib/FOLDER as the target fourfold_FOLDER.
function(fourfold_library folder)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(fourfold_${folder} STATIC ${sources})
  target_include_directories(fourfold_${folder} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(fourfold_${folder} PUBLIC ${ARG_USES})
endfunction()

# GCC 12 sees overlapping copies in plain std::string concatenation (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
