cmake_minimum_required(VERSION 3.20)
project(score_lines LANGUAGES CXX)

find_package(fourfold REQUIRED)
add_executable(score_lines score_lines.cpp)
target_link_libraries(score_lines PRIVATE fourfold::fourfold)
