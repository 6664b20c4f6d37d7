// The row sets on boards that are their own image, and by the first queen's column.
#include "base/random.h"
#include "board/board.h"
#include "engine/checkerboard/row_sets/units.h"
#include "support/checkpoints.h"
#include "support/engines.h"

#include <string.h>

static const Engine *const WEIGHTED = &weighted_row_sets_engine;

enum { MIRROR, FLIP, HALF_TURN, ALL_THREE, KINDS };

static void block_with_images(nq_board *board, int n, int kind, int row, int column) {
  board->blocked[row] |= 1U << column;
  if (kind == MIRROR || kind == ALL_THREE)
    board->blocked[row] |= 1U << (n - 1 - column);
  if (kind == FLIP || kind == ALL_THREE)
    board->blocked[n - 1 - row] |= 1U << column;
  if (kind == HALF_TURN || kind == ALL_THREE)
    board->blocked[n - 1 - row] |= 1U << (n - 1 - column);
}

// A queen that is her own image, or under the half turn a pair. Others would attack their images.
static void place_with_images(nq_board *board, int n, int kind, int line) {
  const int middle = n / 2;
  if (kind == HALF_TURN && line > 0 && line < middle) {
    board->queens[0] = 1U << line;
    board->queens[n - 1] = 1U << (n - 1 - line);
  } else if (n % 2) {
    board->queens[kind == MIRROR ? line : middle] = 1U << (kind == FLIP ? line : middle);
  }
}

static nq_board symmetric_board(uint64_t *seed, int n, int kind, int blocks, bool has_queens) {
  nq_board board = {0};
  block_with_images(&board, n, kind, 0, 0);
  for (int i = 0; i < blocks; i++) {
    const int row = (int)random_below(seed, (uint64_t)n);
    block_with_images(&board, n, kind, row, (int)random_below(seed, (uint64_t)n));
  }
  if (has_queens)
    place_with_images(&board, n, kind, (int)random_below(seed, (uint64_t)n));
  for (int row = 0; row < n; row++)
    board.blocked[row] &= ~board.queens[row];
  return board;
}

static Counts counts_by(const Engine *engine, Task task, nq_kernel kernel) {
  Split split = {.task = task};
  cr_assert(engine->supports(&task) && split_by(engine, &split) == NQ_OK);
  void *workspace = open_on(engine, &split, kernel);
  Counts sum = {0};
  for (uint64_t unit = 0; unit < split.units; unit++) {
    const Yield yield = count_of(engine, &split, workspace, unit);
    for (int i = 0; i < NQ_MAX_VALUES; i++)
      sum.value[i] += yield.counts.value[i];
  }
  engine->close_workspace(workspace);
  free(split.state);
  return sum;
}

static Task task_for(Goal goal, int n, const nq_board *board) {
  Constraints constraints;
  cr_assert_eq(constraints_make(n, board, &constraints, NULL), NQ_OK);
  return task_make(goal, constraints);
}

// Returns whether the board has solutions.
static bool expect_agreement(const Engine *engine, Task task, int trial) {
  const Counts wanted = counts_by(&bitmask_engine, task, NQ_KERNEL_SCALAR);
  FOR_EACH_KERNEL(kernel) {
    const Counts found = counts_by(engine, task, kernel);
    cr_expect(memcmp(&found, &wanted, sizeof found) == 0, "trial %d on %s", trial,
              nq_kernel_name(kernel));
  }
  return wanted.value[0] > 0;
}

Test(weighted_row_sets, both_engines_agree_on_hundreds_of_boards_with_each_symmetry) {
  enum { BOARDS = 200 };
  uint64_t seed = 1874;
  for (int kind = 0; kind < KINDS; kind++) {
    int telling[2] = {0, 0};
    for (int trial = 0; trial < BOARDS; trial++) {
      const int n = trial < 4 ? 11 + trial % 2 : 7 + trial % 4;
      const nq_board board = symmetric_board(&seed, n, kind, trial % 5, trial % 3 == 0);
      const Task task = task_for(GOAL_SOLUTIONS, n, &board);
      const bool has_images = n % 2 == 0 || is_own_image(&task.board, FLIP_ROWS) || kind != MIRROR;
      cr_assert_eq(WEIGHTED->supports(&task), has_images, "kind %d, trial %d", kind, trial);
      telling[n % 2] +=
          expect_agreement(has_images ? WEIGHTED : &row_sets_engine, task, kind * BOARDS + trial);
    }
    cr_expect(telling[0] > BOARDS / 4 && telling[1] > BOARDS / 4, "kind %d", kind);
  }
}

Test(weighted_row_sets, a_board_that_is_symmetric_but_for_one_square_has_no_weights) {
  uint64_t seed = 1;
  for (int n = 8; n <= 9; n++) {
    for (int square = 0; square < n * n; square++) {
      const int row = square / n, column = square % n;
      if (2 * row + 1 == n || 2 * column + 1 == n) // it would be its own image
        continue;
      nq_board board = symmetric_board(&seed, n, ALL_THREE, 1, false);
      board.blocked[row] ^= 1U << column;
      const Task task = task_for(GOAL_SOLUTIONS, n, &board);
      cr_expect_not(WEIGHTED->supports(&task));
      expect_agreement(&row_sets_engine, task, square);
    }
  }
}

Test(weighted_row_sets, wide_boards_lose_their_symmetry_to_any_one_square) {
  for (int n = 27; n <= NQ_MAX_N; n++) {
    for (int square = 0; square < n * n; square++) {
      const int row = square / n, column = square % n;
      Constraints board = task_for(GOAL_OFF_DIAGONALS, n, NULL).board;
      board.allowed[row] ^= 1U << column;
      const bool on_axis[2] = {2 * row + 1 == n, 2 * column + 1 == n};
      if (is_own_image(&board, FLIP_ROWS) != on_axis[0] ||
          is_own_image(&board, FLIP_COLUMNS) != on_axis[1] ||
          is_own_image(&board, FLIP_ROWS | FLIP_COLUMNS) != (on_axis[0] && on_axis[1]))
        cr_assert_fail("n = %d, square %d,%d", n, row, column);
    }
  }
}

Test(weighted_row_sets, both_engines_agree_by_first_column) {
  for (int n = 1; n <= 14; n++)
    expect_agreement(WEIGHTED, task_for(GOAL_BY_FIRST_COLUMN, n, NULL), n);
}

static void mix_units(const Task *task, uint64_t *units, uint64_t *hash) {
  RowSetIndex index;
  row_set_index_make(task, 2, &index);
  *units += index.units;
  uint64_t random = 1;
  for (int sample = 0; sample < 24 && index.units > 0; sample++) {
    const RowSetUnit unit = row_set_unit_of(&index, random_below(&random, index.units));
    for (uint32_t i = 0; i < unit.count; i++)
      *hash = scramble(*hash ^ ((uint64_t)unit.weights[i] << 32 | unit.black_rows[i])) + 1;
  }
}

// A failure calls for a new version of the units, and never for a new fingerprint.
Test(weighted_row_sets, the_units_keep_their_fingerprint) {
  cr_assert_eq(WEIGHTED->unit_version, 2);
  uint64_t units = 0, hash = 0;
  for (int n = 4; n <= LARGEST_ROW_SETS_N; n++) {
    for (int kind = 0; kind < KINDS; kind++) {
      nq_board board = {0};
      block_with_images(&board, n, kind, 0, 1);
      const Task task = task_for(GOAL_SOLUTIONS, n, &board);
      mix_units(&task, &units, &hash);
    }
    const Task tasks[] = {task_for(GOAL_OFF_DIAGONALS, n, NULL),
                          task_for(GOAL_BY_FIRST_COLUMN, n, NULL)};
    mix_units(&tasks[0], &units, &hash);
    mix_units(&tasks[1], &units, &hash);
  }
  cr_expect(units == 192936421 && (uint32_t)hash == 0x1037399f, "they are now {%lu, 0x%08x}", units,
            (uint32_t)hash);
}

// However the weights fall, they must stand for every row set once. No wide board can be counted
// whole.
Test(weighted_row_sets, the_weights_of_a_wide_board_add_up_to_its_row_sets) {
  for (int n = 25; n <= LARGEST_ROW_SETS_N; n++) {
    nq_board board = {0};
    for (int row = 3; row < n / 2 - 2; row++) // these rows are black, and the outermost are open
      for (int column = (row + 1) % 2; column < n; column += 2)
        block_with_images(&board, n, n < 27 ? FLIP : HALF_TURN, row,
                          row % 4 < 2 ? column : n - 1 - column);
    const Task task = task_for(GOAL_SOLUTIONS, n, &board);
    RowSetIndex indexes[2];
    row_set_index_make(&task, 1, &indexes[0]);
    row_set_index_make(&task, 2, &indexes[1]);
    uint64_t weights[2] = {0, 0};
    for (int version = 0; version < 2; version++) {
      for (uint64_t number = 0; number < indexes[version].units; number++) {
        const RowSetUnit unit = row_set_unit_of(&indexes[version], number);
        for (uint32_t i = 0; i < unit.count; i++)
          weights[version] += unit.weights[i];
      }
    }
    cr_expect(indexes[1].symmetry_count == 2 && weights[0] > 0 && weights[1] == weights[0],
              "n = %d", n);
  }
}

Test(weighted_row_sets, the_units_are_as_the_manual_defines_them) {
  expect_output(shell("count() { nqueens \"$@\" --engine checkerboard -t 1 --checkpoint c$((++i)) "
                      "> /dev/null; }; "
                      "for n in 8 9; do count $n --sequence A059963; count $n --sequence A225740; "
                      "count $n --block 1,2; "
                      "for image in 1,$((n-1)) $n,2 $n,$((n-1)); do count $n --block 1,2 --block "
                      "$image; done; done; "
                      "python3 $SOURCE/tests/long/row_sets_by_the_book.py c*"),
                "234\n");
  forge("c1", "s/^unit 3 [0-9]+/unit 3 93/", "wrong");
  expect_saying(shell("python3 $SOURCE/tests/long/row_sets_by_the_book.py wrong"), 1, "differs");
}

// The first is from a release that had no weights.
Test(weighted_row_sets, the_kept_checkpoints_resume_merge_and_pass_both_audits) {
  const char *const cases[][4] = {{"rowsets-symmetric",
                                   "12 --block 1,1 --block 1,12 --block 12,1 --block 12,12",
                                   "12200\n", "rowsets/1/"},
                                  {"rowsets-2", "12 --sequence A225740", "760\n", "rowsets/2/"},
                                  {"first-column", "11 --sequence A059963",
                                   "96 219 209 295 346 350 346 295 209 219 96\n", "rowsets/2/"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    expect_saying(shell("cat $SOURCE/tests/fixtures/format1-%s.txt | tee c", cases[i][0]), 0,
                  cases[i][3]);
    expect_output(
        shell("rm -f rest; nqueens %s --skip c --checkpoint rest > /dev/null; nqueens merge c rest",
              cases[i][1]),
        cases[i][2]);
    expect_output(shell("nqueens %s --checkpoint c", cases[i][1]), cases[i][2]);
    expect_output(shell("for method in plain rerun; do nqueens audit c --method $method --sample "
                        "99 > /dev/null || exit; done"),
                  "");
  }
}

Test(weighted_row_sets, a_row_has_the_classes_of_its_sum) {
  const char *const classes = "rm -f c; nqueens 12 %s --engine checkerboard --checkpoint c > "
                              "/dev/null; nqueens merge c --format json";
  const json_t *row = json_object_get(output_json(shell(classes, "--sequence A059963")), "classes");
  const json_t *total = json_object_get(output_json(shell(classes, "")), "classes");
  cr_assert(json_array_size(total) > 1 && json_array_size(row) == json_array_size(total));
  for (size_t i = 0; i < json_array_size(total); i++)
    cr_expect_str_eq(text_at(json_array_get(row, i), "subtotal"),
                     text_at(json_array_get(total, i), "subtotal"));
}
