include(${PROJECT_SOURCE_DIR}/cmake/BuiltInFiles.cmake)

fourfold_library(interfaces/server USES fourfold_routes fourfold_book)
target_include_directories(fourfold_server SYSTEM PRIVATE ${FOURFOLD_BOOST_FOLDER})

file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/page/*)
fourfold_build_in(fourfold_server ${page} ${CMAKE_CURRENT_SOURCE_DIR}/openapi.json)
