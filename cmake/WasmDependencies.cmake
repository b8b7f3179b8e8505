# What Dependencies.cmake finds in the system, for a build with Emscripten. scripts/web drives it.
enable_language(C)
# Sizes have 32 bits here, and those of files 64, but the module is given no file that large.
add_compile_options(-msimd128 -fwasm-exceptions -Wno-c++11-narrowing)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:--include=${PROJECT_SOURCE_DIR}/lib/interfaces/wasm/prelude.hpp>)

# Headers come from the system, without the rest of its include folder.
set(headers ${PROJECT_BINARY_DIR}/headers)
foreach(library fmt minizip rapidjson utf8cpp zstd.h zstd_errors.h)
  file(COPY /usr/include/${library} DESTINATION ${headers})
endforeach()
set(FOURFOLD_UTF8_FOLDER ${headers}/utf8cpp)
set(FOURFOLD_RAPIDJSON_FOLDER ${headers})

# Books need zlib's checksum. For all else that is compiled C, lib/interfaces/wasm/host.js stands in.
add_library(zlib STATIC ${FOURFOLD_ZLIB_SOURCE}/crc32.c)
target_compile_options(zlib PRIVATE -w -DDYNAMIC_CRC_TABLE)
target_include_directories(zlib SYSTEM PUBLIC ${FOURFOLD_ZLIB_SOURCE})
add_library(ZLIB::ZLIB ALIAS zlib)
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
