// The Python module, from a wheel that holds the library as it is built.
#include "nqueens.h"
#include "support/shell.h"

#define BUILD_WHEEL                                                                                \
  "cd \"$SOURCE\" && BUILD=$BUILD $(python3 -c 'import sys; print(sys.executable)') -Bc "          \
  "'import os, sys; sys.path.insert(0, \"src/python\"); os.environ[\"PATH\"] = sys.argv[1]; "      \
  "import backend; backend.build_wheel(sys.argv[1])' \"$OLDPWD\""

static void unpack_module(void) {
  expect_output(shell("printf '#!/bin/sh\\n' > make && chmod +x make && (" BUILD_WHEEL
                      ") && python3 -m zipfile -e nqueens-*.whl ."),
                "");
}

Test(python, the_module_passes_its_tests, .timeout = 300) {
  unpack_module();
  expect_saying(shell("PYTHONPATH=. python3 -B \"$SOURCE/tests/python/module.py\""), 0, "\nOK\n");
}

Test(python, its_structs_are_as_long_as_the_headers) {
  unpack_module();
  char sizes[100];
  snprintf(sizes, sizeof sizes, "%zu %zu %zu %zu %zu %zu\n", sizeof(nq_result), sizeof(nq_board),
           sizeof(nq_puzzle), sizeof(nq_position), offsetof(nq_options, part),
           offsetof(nq_forecast, unit_version));
  expect_output(
      shell("python3 -c 'import ctypes; from nqueens._library import *; "
            "print(*map(ctypes.sizeof, (Result, Board, Puzzle, Position, Options, Forecast)))'"),
      sizes);
}

Test(python, what_is_missing_is_named_by_its_package) {
  expect_saying(shell(BUILD_WHEEL), 1, "packages make and gcc");
  unpack_module();
  expect_saying(shell("sed -i 's/libhwloc[.]so/libhwxxx.so/' nqueens/libnqueens.so; python3 -c "
                      "'import nqueens'"),
                1, "libhwloc15");
}
