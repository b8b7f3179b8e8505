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
// gzip, zstd and zip. Their functions report a failure: -1, or a null pointer.
const FAILING = "absent_iconv absent_iconv_close absent_iconv_open inflate inflateEnd inflateInit2_ inflateReset "
  + "unzClose unzCloseCurrentFile unzGetCurrentFileInfo64 unzGoToNextFile unzOpenCurrentFile unzReadCurrentFile "
  + "ZSTD_DCtx_setParameter ZSTD_dParam_getBounds ZSTD_decompressStream ZSTD_freeDStream ZSTD_getErrorCode "
  + "ZSTD_getErrorName ZSTD_isError";
for (const name of FAILING.split(" ")) addToLibrary({ [name]: () => -1 });
addToLibrary({ unzOpen2_64: () => 0, ZSTD_createDStream: () => 0 });
