cmake_minimum_required(VERSION 3.20)
project(score_lines LANGUAGES CXX)

set(FOURFOLD_URL "" CACHE STRING "A git repository to build fourfold from, if it is not installed")
if(FOURFOLD_URL)
  include(FetchContent)
  FetchContent_Declare(fourfold GIT_REPOSITORY ${FOURFOLD_URL} GIT_TAG main)
  FetchContent_MakeAvailable(fourfold)
else()
  find_package(fourfold REQUIRED)
endif()

add_executable(score_lines score_lines.cpp)
target_link_libraries(score_lines PRIVATE fourfold::fourfold)
