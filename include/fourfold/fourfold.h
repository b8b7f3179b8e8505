#pragma once

/* The C interface of fourfold. A position is text, such as "4453", with columns from 1; as numbers,
 * columns count from 0. No exception leaves these functions. */

#include <stddef.h>
#include <stdint.h>

#include "fourfold/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using) */

typedef enum fourfold_status {
  FOURFOLD_OK = 0,
  FOURFOLD_INPUT_ERROR = 1,
  FOURFOLD_FILE_ERROR = 2,
  FOURFOLD_MEMORY_ERROR = 3,
  FOURFOLD_CANCELLED = 4,
  FOURFOLD_OTHER_ERROR = 5
} fourfold_status;

/* The score of a column that cannot be chosen, or of a position that a book does not hold. */
#define FOURFOLD_NO_SCORE (-1000)

typedef struct fourfold_solver fourfold_solver;
typedef struct fourfold_book fourfold_book;

/* Called on the caller's thread while a call lasts; `total` is 0 if unknown. Returning 0 cancels.
 */
typedef int (*fourfold_observer)(void* context, uint64_t done, uint64_t total);

/* What may be spent on one position. A member that is 0 sets no limit, and so does a NULL. */
typedef struct fourfold_limits {
  double seconds;
  uint64_t nodes;
  int depth; /* In plies. A move is chosen without regard to it. */
} fourfold_limits;

/* NOLINTEND(modernize-use-using) */

FOURFOLD_EXPORT const char* fourfold_version(void);

/* Why this thread's last failed call has failed. It lasts until the next one fails. */
FOURFOLD_EXPORT const char* fourfold_last_error(void);

/* `threads` and `memory` may be 0 for the defaults. `book` is a path, NULL for the shipped book if
 * there is one for the size, or "" for none. */
FOURFOLD_EXPORT fourfold_status fourfold_solver_new(int width, int height, int threads,
                                                    size_t memory, const char* book,
                                                    fourfold_solver** solver);
/* The same for a game in which `connect` stones in a row win, from 3 to 6, instead of four. */
FOURFOLD_EXPORT fourfold_status fourfold_solver_new_connect(int width, int height, int connect,
                                                            int threads, size_t memory,
                                                            const char* book,
                                                            fourfold_solver** solver);
FOURFOLD_EXPORT void fourfold_solver_free(fourfold_solver* solver);

/* For all later calls; `observer` may be NULL. No call on the solver may be under way. */
FOURFOLD_EXPORT void fourfold_set_observer(fourfold_solver* solver, fourfold_observer observer,
                                           void* context);

/* If `weak` is not 0, scores are only 1, 0 or -1. Results are written only on success. */
FOURFOLD_EXPORT fourfold_status fourfold_solve(fourfold_solver* solver, const char* position,
                                               int weak, int* score);
FOURFOLD_EXPORT fourfold_status fourfold_solve_many(fourfold_solver* solver,
                                                    const char* const* positions, size_t count,
                                                    int weak, int* scores);
/* `scores` has room for one to a column. */
FOURFOLD_EXPORT fourfold_status fourfold_analyze(fourfold_solver* solver, const char* position,
                                                 int weak, int* scores);
/* -1 if the game is over. */
FOURFOLD_EXPORT fourfold_status fourfold_best_move(fourfold_solver* solver, const char* position,
                                                   int weak, int* column);
FOURFOLD_EXPORT fourfold_status fourfold_plies_left(fourfold_solver* solver, const char* position,
                                                    int* plies);

/* Bounds on the score, which are equal unless a limit was met. */
FOURFOLD_EXPORT fourfold_status fourfold_search(fourfold_solver* solver, const char* position,
                                                int weak, const fourfold_limits* limits, int* lower,
                                                int* upper);
/* A legal move within the limits, at a level from 0, which is random, to 10, which is perfect. The
 * game must not be over. `is_proven`, which may be NULL, is 1 if no move is better. */
FOURFOLD_EXPORT fourfold_status fourfold_choose_move(fourfold_solver* solver, const char* position,
                                                     int level, uint64_t seed,
                                                     const fourfold_limits* limits, int* column,
                                                     int* is_proven);
/* The same, but any move that keeps the outcome counts as best, however long the game takes. */
FOURFOLD_EXPORT fourfold_status fourfold_choose_weak_move(fourfold_solver* solver,
                                                          const char* position, int level,
                                                          uint64_t seed,
                                                          const fourfold_limits* limits,
                                                          int* column, int* is_proven);

/* Opens a book of fourfold, of Pons's solver or of BitBully. Any number of threads may read it. */
FOURFOLD_EXPORT fourfold_status fourfold_book_open(const char* path, fourfold_book** book);
/* The same for the book that is installed for a size; a file error if there is none. */
FOURFOLD_EXPORT fourfold_status fourfold_book_open_shipped(int width, int height,
                                                           fourfold_book** book);
FOURFOLD_EXPORT void fourfold_book_free(fourfold_book* book);

/* Its board, the most stones of any position in it, and whether its scores are only 1, 0 and -1.
 * Any of the four may be NULL. */
FOURFOLD_EXPORT fourfold_status fourfold_book_info(const fourfold_book* book, int* width,
                                                   int* height, int* ply, int* weak);
/* The stones in a row that win in its game. */
FOURFOLD_EXPORT fourfold_status fourfold_book_connect(const fourfold_book* book, int* connect);
/* Never searches: the score is FOURFOLD_NO_SCORE if the book does not hold the position. */
FOURFOLD_EXPORT fourfold_status fourfold_book_score(const fourfold_book* book, const char* position,
                                                    int* score);

#ifdef __cplusplus
}
#endif
