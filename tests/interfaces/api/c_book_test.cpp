#include "catch.hpp"
#include "fourfold/fourfold.h"

namespace {

TEST_CASE("the C interface opens a book and looks positions up", "[api]") {
  fourfold_book* book = nullptr;
  CHECK(fourfold_book_open("absent", &book) == FOURFOLD_FILE_ERROR);
  CHECK(fourfold_book_open_shipped(4, 15, &book) == FOURFOLD_FILE_ERROR);
  REQUIRE(fourfold_book_open(FOURFOLD_GOLDEN "/v1.book", &book) == FOURFOLD_OK);
  int width = 0;
  int ply = 0;
  CHECK(fourfold_book_info(book, &width, nullptr, &ply, nullptr) == FOURFOLD_OK);
  CHECK((width == 5 && ply == 6));
  int connect = 0;
  CHECK((fourfold_book_connect(book, &connect) == FOURFOLD_OK && connect == 4));
  int score = 1;
  CHECK((fourfold_book_score(book, "start", &score) == FOURFOLD_OK && score == 0));
  CHECK(
      (fourfold_book_score(book, "1234512", &score) == FOURFOLD_OK && score == FOURFOLD_NO_SCORE));
  CHECK(fourfold_book_score(book, "6", &score) == FOURFOLD_INPUT_ERROR);
  CHECK(fourfold_book_score(nullptr, "1", &score) == FOURFOLD_INPUT_ERROR);
  fourfold_book_free(book);

  REQUIRE(fourfold_book_open_shipped(7, 6, &book) == FOURFOLD_OK);
  CHECK((fourfold_book_score(book, "4453", &score) == FOURFOLD_OK && score == -2));
  fourfold_book_free(book);
}

}  // namespace
