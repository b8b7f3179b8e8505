find_package(benchmark REQUIRED)

add_executable(microbench microbench.cpp microbench_amazons.cpp)
target_link_libraries(microbench PRIVATE fourfold_search fourfold_book fourfold_records fourfold_amazons
                                         benchmark::benchmark_main)

add_executable(line_lengths line_lengths.cpp)
target_link_libraries(line_lengths PRIVATE fourfold_search)

add_executable(interfaces interfaces.cpp)
target_link_libraries(interfaces PRIVATE fourfold::fourfold)

foreach(trainer train_network train_policy)
  add_executable(${trainer} ${trainer}.cpp)
  target_link_libraries(${trainer} PRIVATE fourfold_search fourfold_cli)
  target_compile_options(${trainer} PRIVATE -march=native -ffast-math -Wno-psabi)
endforeach()
target_compile_options(train_network PRIVATE -O3)

add_executable(tune_amazons tune_amazons.cpp)
target_link_libraries(tune_amazons PRIVATE fourfold_amazons fourfold_cli)

add_executable(train_amazons_solver train_amazons_solver.cpp)
target_link_libraries(train_amazons_solver PRIVATE fourfold_amazons fourfold_cli)
target_compile_options(train_amazons_solver PRIVATE -O3 -march=native -fno-math-errno)
