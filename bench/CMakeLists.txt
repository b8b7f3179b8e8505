find_package(benchmark REQUIRED)

add_executable(microbench microbench.cpp)
target_link_libraries(microbench PRIVATE fourfold_search fourfold_book fourfold_notation
                                         benchmark::benchmark_main)

add_executable(tune tune.cpp)
target_link_libraries(tune PRIVATE fourfold_search fourfold_cli)
