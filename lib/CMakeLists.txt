# In dependency order: each folder uses only those above it.
fourfold_library(plumbing/base USES fmt::fmt ZLIB::ZLIB ${FOURFOLD_ZSTD})
fourfold_library(plumbing/system USES fourfold_base OpenMP::OpenMP_CXX ${FOURFOLD_NUMA})
fourfold_library(plumbing/jobs USES fourfold_system)
fourfold_library(files/streams USES fourfold_jobs)
fourfold_library(files/formats USES fourfold_streams PkgConfig::minizip)
fourfold_library(files/containers USES fourfold_formats)
fourfold_library(game/connect4 USES fourfold_base)
fourfold_library(game/notation USES fourfold_connect4)
fourfold_library(files/records USES fourfold_notation fourfold_containers)
fourfold_library(game/search USES fourfold_connect4 fourfold_jobs)
fourfold_library(game/play USES fourfold_search fourfold_notation)
fourfold_library(solving USES fourfold_play fourfold_records)
fourfold_library(books/book USES fourfold_connect4 fourfold_jobs)
fourfold_library(books/bookgen USES fourfold_search fourfold_book fourfold_notation)
fourfold_library(books/by_cost USES fourfold_bookgen fourfold_play)
fourfold_library(interfaces/routes USES fourfold_solving)
fourfold_library(interfaces/api KIND OBJECT USES fourfold_solving fourfold_bookgen ${CMAKE_DL_LIBS})

# jobs/mpi is a library of its own, so that only the programs that use it load MPI.
get_target_property(jobs_sources fourfold_jobs SOURCES)
set(mpi_sources ${jobs_sources})
list(FILTER mpi_sources INCLUDE REGEX "/jobs/mpi/[^/]*$")
list(REMOVE_ITEM jobs_sources ${mpi_sources})
set_property(TARGET fourfold_jobs PROPERTY SOURCES ${jobs_sources})

set_source_files_properties(plumbing/base/version.cpp PROPERTIES
                            COMPILE_DEFINITIONS FOURFOLD_VERSION="${PROJECT_VERSION}")
set(weights ${CMAKE_CURRENT_SOURCE_DIR}/game/search/weights)
set_source_files_properties(game/search/weights.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            OBJECT_DEPENDS "${weights}/network.bin;${weights}/policy.bin"
                            COMPILE_DEFINITIONS FOURFOLD_WEIGHTS_FOLDER="${weights}")
target_include_directories(fourfold_base SYSTEM PUBLIC ${FOURFOLD_UTF8_FOLDER})
target_include_directories(fourfold_formats SYSTEM PRIVATE ${FOURFOLD_RAPIDJSON_FOLDER})
if(FOURFOLD_ICONV)
  target_link_libraries(fourfold_streams PUBLIC ${FOURFOLD_ICONV})
endif()
# The kernels pass vectors only between their own inline functions, where the ABI does not matter.
target_compile_options(fourfold_search PRIVATE -Wno-psabi)
target_include_directories(fourfold_api PUBLIC ${PROJECT_SOURCE_DIR}/include)

# What other programs link. It shows only the public interface, so they need none of our libraries.
add_library(fourfold SHARED)
add_library(fourfold::fourfold ALIAS fourfold)
target_link_libraries(fourfold PRIVATE fourfold_api)
target_link_options(fourfold PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/interfaces/api/exports.map)
target_compile_features(fourfold INTERFACE cxx_std_20)
target_include_directories(fourfold INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(fourfold PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)

if(NOT FOURFOLD_TOOLS)
  return()
endif()

fourfold_library(long_solve/checkpoint USES fourfold_jobs)
fourfold_library(long_solve/tracking USES fourfold_checkpoint fourfold_solving)
fourfold_library(plumbing/cli USES fourfold_jobs CLI11::CLI11)
add_library(fourfold_mpi STATIC ${mpi_sources})
target_link_libraries(fourfold_mpi PUBLIC fourfold_jobs)
fourfold_library(books/dry_run USES fourfold_by_cost)
fourfold_library(books/cluster USES fourfold_bookgen fourfold_mpi)
fourfold_library(long_solve/ranks USES fourfold_tracking fourfold_mpi)
fourfold_library(checking/proof USES fourfold_base)
fourfold_library(checking/verify USES fourfold_bookgen fourfold_play fourfold_records fourfold_proof
                             pugixml::pugixml)
fourfold_library(amazons USES fourfold_formats fourfold_checkpoint)

target_compile_options(fourfold_verify PRIVATE -Wno-psabi)
target_compile_options(fourfold_amazons PRIVATE -Wno-psabi)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC takes a vector that is filled lane by lane for uninitialised.
  target_compile_options(fourfold_amazons PRIVATE -Wno-maybe-uninitialized)
endif()

if(NOT FOURFOLD_WITHOUT_the_server)
  add_subdirectory(interfaces/server)
endif()

if(MPI_CXX_FOUND)
  target_link_libraries(fourfold_mpi PRIVATE MPI::MPI_CXX)
  target_compile_definitions(fourfold_mpi PRIVATE FOURFOLD_HAS_MPI)
endif()

if(FOURFOLD_FUZZ)
  foreach(parser base streams formats containers notation records book bookgen proof checkpoint amazons)
    target_compile_options(fourfold_${parser} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()
