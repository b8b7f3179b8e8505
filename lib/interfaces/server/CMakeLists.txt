include(${PROJECT_SOURCE_DIR}/cmake/BuiltInFiles.cmake)

fourfold_library(interfaces/server USES fourfold_solving fourfold_book fourfold_cli)
target_include_directories(fourfold_server SYSTEM PRIVATE ${FOURFOLD_BOOST_FOLDER}
                                                          ${FOURFOLD_RAPIDJSON_FOLDER})

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
fourfold_build_in(fourfold_server ${page} ${CMAKE_CURRENT_SOURCE_DIR}/openapi.json)
