// A solution as a chessboard. The queen is drawn from shapes, so the picture needs no font.
#include "cli/boards.h"

enum {
  SQUARE = 40, // in the picture's own units, as are the queen's shapes
  BORDER = 6,
  MOST_PIXELS = 2000
};

static const char QUEEN[] =
    "<g id=\"queen\" fill=\"#20242c\">\n"
    "<path d=\"M12 28 7 13l7 8-.5-11 4.5 10L20 8l2 12 4.5-10-.5 11 7-8-5 15z\"/>\n"
    "<path d=\"M12 29h16v2H12zM11 32h18l1 3H10z\"/>\n"
    "<circle cx=\"7\" cy=\"12.5\" r=\"2\"/><circle cx=\"13.5\" cy=\"9.5\" r=\"2\"/>\n"
    "<circle cx=\"20\" cy=\"7.5\" r=\"2\"/><circle cx=\"26.5\" cy=\"9.5\" r=\"2\"/>\n"
    "<circle cx=\"33\" cy=\"12.5\" r=\"2\"/>\n"
    "</g>\n";

// Each dark square is a dash of a thick line, a line a row. As in chess, the bottom left is dark.
static void print_squares(int n) {
  const int side = n * SQUARE;
  printf("<rect width=\"%d\" height=\"%d\" fill=\"#f2e3c6\"/>\n", side, side);
  printf("<g stroke=\"#b88b5e\" stroke-width=\"%d\" stroke-dasharray=\"%d\">\n", SQUARE, SQUARE);
  for (int row = 1; row <= n; row++)
    printf("<path d=\"M%d %dH%d\"/>\n", (n - row) % 2 * SQUARE, row * SQUARE - SQUARE / 2, side);
  printf("</g>\n");
}

void print_svg(Solution solution) {
  const int n = solution.n, side = n * SQUARE + 2 * BORDER;
  const int pixels = side < MOST_PIXELS ? side : MOST_PIXELS;
  printf("<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
         "width=\"%d\" height=\"%d\" viewBox=\"%d %d %d %d\" role=\"img\">\n",
         pixels, pixels, -BORDER, -BORDER, side, side);
  printf("<title>A solution of the %d-queens problem</title>\n<defs>\n%s</defs>\n", n, QUEEN);
  printf("<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#5b4029\"/>\n", -BORDER,
         -BORDER, side, side);
  print_squares(n);
  for (int row = 1; row <= n; row++)
    printf("<use xlink:href=\"#queen\" x=\"%d\" y=\"%d\"/>\n",
           (column_in_row(solution, row) - 1) * SQUARE, (row - 1) * SQUARE);
  printf("</svg>\n");
}
