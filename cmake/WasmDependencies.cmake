# What Dependencies.cmake finds in the system, for a build with Emscripten. scripts/web drives it.
enable_language(C)
# Sizes have 32 bits here, and those of files 64, but the module is given no file that large.
add_compile_options(-msimd128 -fwasm-exceptions -Wno-c++11-narrowing)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:--include=${PROJECT_SOURCE_DIR}/lib/interfaces/wasm/prelude.hpp>)

# Headers come from the system, without the rest of its include folder.
set(headers ${PROJECT_BINARY_DIR}/headers)
foreach(library fmt minizip rapidjson utf8cpp)
  file(COPY /usr/include/${library} DESTINATION ${headers})
endforeach()
set(FOURFOLD_UTF8_FOLDER ${headers}/utf8cpp)
set(FOURFOLD_RAPIDJSON_FOLDER ${headers})

# fourfold_c_library(NAME HEADER files...) builds files that lie beside or under that header.
function(fourfold_c_library name header)
  file(GLOB_RECURSE path ${FOURFOLD_C_SOURCES}/${header})
  get_filename_component(folder ${path} DIRECTORY)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB sources ${ARGN})
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(${name} PRIVATE -Os -w)
  target_include_directories(${name} SYSTEM PUBLIC ${folder})
endfunction()

# Only what it takes to read a book. lib/interfaces/wasm/host.js stands in for the rest.
fourfold_c_library(zlib zlib1g-dev/inflate.h crc32.c)
fourfold_c_library(zstd libzstd-dev/zstd_errors.h common/*.c decompress/*.c)
target_compile_definitions(zlib PRIVATE DYNAMIC_CRC_TABLE)
target_compile_definitions(zstd PRIVATE ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1
                                        ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
add_library(ZLIB::ZLIB ALIAS zlib)
set(FOURFOLD_ZSTD zstd)
add_library(PkgConfig::minizip INTERFACE IMPORTED)
target_include_directories(PkgConfig::minizip INTERFACE ${headers}/minizip)
# The C library's iconv has 130 KB of tables.
add_compile_definitions(iconv=absent_iconv iconv_open=absent_iconv_open iconv_close=absent_iconv_close)

# Without locales and without kinds of number that nothing prints, fmt is 30 KB smaller.
add_library(fmt::fmt INTERFACE IMPORTED)
target_include_directories(fmt::fmt INTERFACE ${headers})
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=','
                                              FMT_USE_LONG_DOUBLE=0 FMT_USE_FLOAT=0)

# The module has one thread. Code that would start more is compiled, and then dropped as unused.
add_library(OpenMP::OpenMP_CXX INTERFACE IMPORTED)
