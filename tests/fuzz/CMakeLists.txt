# With every checksum 0, the fuzzers get past them to the parsers behind. So the seeds are written by
# a program that is linked in the same way.
add_library(blind_checksums OBJECT blind_checksums.cpp)
target_link_options(blind_checksums INTERFACE -Wl,--wrap=crc32_z)
target_link_libraries(blind_checksums PUBLIC fourfold_verify fourfold_amazons)
target_include_directories(blind_checksums PUBLIC ..)

add_executable(write_seeds write_seeds.cpp)
target_link_libraries(write_seeds PRIVATE blind_checksums)

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz_*.cpp)
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE blind_checksums)
  target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
