# Installs two folders: package/ for npm to pack, and web/, the static page, which holds a copy of it.
set(web ${PROJECT_SOURCE_DIR}/web)

# A book in data/web is a smaller one, which takes the place of that board's usual book.
file(GLOB small_books CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/web/*.book)
foreach(path ${FOURFOLD_BOOKS} ${small_books})
  if(path MATCHES "/([0-9]+x[0-9]+)\\.book$")
    list(APPEND boards ${CMAKE_MATCH_1})
    set(book_of_${CMAKE_MATCH_1} ${path})
  endif()
endforeach()
list(REMOVE_DUPLICATES boards)
foreach(board ${boards})
  list(APPEND books ${book_of_${board}})
  # Bundlers copy a file that is named in this very form.
  string(APPEND entries "  \"${board}\": new URL(\"./books/${board}.book\", import.meta.url),\n")
endforeach()
file(CONFIGURE OUTPUT books.js CONTENT "export default {\n@entries@};\n" @ONLY)
configure_file(${web}/package/package.json.in package.json @ONLY)

file(GLOB scripts CONFIGURE_DEPENDS ${web}/package/*.js)
foreach(folder package web/package)
  install(FILES ${scripts} ${CMAKE_CURRENT_BINARY_DIR}/books.js ${PROJECT_SOURCE_DIR}/LICENSE
                $<TARGET_FILE:fourfold_wasm> $<TARGET_FILE_DIR:fourfold_wasm>/module.wasm
          DESTINATION ${folder})
  install(FILES ${books} DESTINATION ${folder}/books)
endforeach()
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/package.json ${web}/package/index.d.ts DESTINATION package)
install(FILES ${PROJECT_SOURCE_DIR}/docs/javascript.md DESTINATION package RENAME README.md)
install(DIRECTORY ${web}/page/ DESTINATION web PATTERN backend.js EXCLUDE)
install(FILES ${web}/backend.js DESTINATION web)
