/* Prints the score of each position on standard input.
 *     cc score_lines.c $(pkg-config --cflags --libs fourfold) */

#include <fourfold/fourfold.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  fourfold_solver* solver = NULL;
  fourfold_status status = fourfold_solver_new(7, 6, 0, 0, NULL, &solver);
  char line[256];
  while (status == FOURFOLD_OK && fgets(line, sizeof line, stdin) != NULL) {
    int score = 0;
    line[strcspn(line, "\r\n")] = '\0';
    status = fourfold_solve(solver, line, 0, &score);
    if (status == FOURFOLD_OK) printf("%s %d\n", line, score);
  }
  if (status != FOURFOLD_OK) fprintf(stderr, "%s\n", fourfold_last_error());
  fourfold_solver_free(solver);
  return status == FOURFOLD_OK ? 0 : 1;
}
