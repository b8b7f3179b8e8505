# Each tool once more, from the same objects, on a disk that fails when it is told to.
add_library(failing_disk OBJECT failing_disk.cpp)
target_link_libraries(failing_disk PUBLIC fourfold_system)
foreach(tool bookgen solve verify)
  add_executable(failing_${tool} $<TARGET_OBJECTS:${tool}>)
  get_target_property(libraries ${tool} LINK_LIBRARIES)
  target_link_libraries(failing_${tool} PRIVATE failing_disk ${libraries})
endforeach()
