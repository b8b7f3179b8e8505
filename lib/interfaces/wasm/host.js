// The functions that entry.cpp imports. Emscripten copies them into the module.

/* global addToLibrary, HEAPU8, Module, UTF8ToString */
addToLibrary({
  host_send__deps: ["$UTF8ToString"],
  host_send: (line) => Module.host.send(UTF8ToString(line)),
  host_is_cancelled: () => Module.host.isCancelled(),
  host_book_size: (board) => Module.host.book(UTF8ToString(board))?.length ?? -1,
  host_copy_book: (board, bytes) => HEAPU8.set(Module.host.book(UTF8ToString(board)), bytes),
});

// A position from JavaScript is UTF-8 text, so the module leaves out the libraries that read UTF-16,
// gzip and zip. Their functions report a failure: -1, or for a zip archive a null pointer.
const ABSENT = "absent_iconv absent_iconv_open inflate inflateEnd inflateInit2_ inflateReset unzClose "
  + "unzCloseCurrentFile unzGetCurrentFileInfo64 unzGoToNextFile unzOpenCurrentFile unzReadCurrentFile";
for (const name of ABSENT.split(" ")) addToLibrary({ [name]: () => -1 });
addToLibrary({ unzOpen2_64: () => 0, absent_iconv_close: () => 0 });
