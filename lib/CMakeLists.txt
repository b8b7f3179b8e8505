# In dependency order: each folder uses only those above it.
fourfold_library(support USES fmt::fmt OpenMP::OpenMP_CXX ZLIB::ZLIB ${FOURFOLD_ZSTD})
fourfold_library(cli USES fourfold_support CLI11::CLI11)
fourfold_library(connect4 USES fourfold_support)
fourfold_library(search USES fourfold_connect4)
fourfold_library(notation USES fourfold_connect4 nlohmann_json::nlohmann_json)
fourfold_library(solving USES fourfold_search fourfold_notation)
fourfold_library(book USES fourfold_connect4)
fourfold_library(bookgen USES fourfold_search fourfold_book fourfold_notation)
fourfold_library(cluster USES fourfold_bookgen)
fourfold_library(proof USES fourfold_support)
fourfold_library(verify USES fourfold_bookgen fourfold_proof)

set_source_files_properties(support/version.cpp PROPERTIES
                            COMPILE_DEFINITIONS FOURFOLD_VERSION="${PROJECT_VERSION}")

# The kernels pass vectors only between their own inline functions, where the ABI does not matter.
target_compile_options(fourfold_search PRIVATE -Wno-psabi)

if(FOURFOLD_FUZZ)
  foreach(parser notation book bookgen proof)
    target_compile_options(fourfold_${parser} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()

if(MPI_CXX_FOUND)
  target_link_libraries(fourfold_cluster PRIVATE MPI::MPI_CXX)
  target_compile_definitions(fourfold_cluster PRIVATE FOURFOLD_HAS_MPI)
endif()
