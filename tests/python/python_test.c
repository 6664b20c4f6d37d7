// The Python module, from a wheel that holds the library as it is built.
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

Test(python, it_and_the_command_take_constraints_in_any_order, .timeout = 300) {
  unpack_module();
  expect_saying(shell("PYTHONPATH=. python3 -B \"$SOURCE/tests/python/constraints.py\""), 0,
                "\nOK\n");
}

// The module's structs write their own assertions, which the compiler holds against the header.
Test(python, each_field_of_its_structs_lies_where_the_headers_does) {
  unpack_module();
  expect_output(shell("PYTHONPATH=. python3 -B \"$SOURCE/tests/python/layout.py\" > layout.c && "
                      "${CC:-cc} -I\"$SOURCE/include\" -fsyntax-only layout.c && "
                      "grep -c 'offsetof(nq_options, checkpoint)' layout.c"),
                "1\n");
}

Test(python, importing_it_binds_no_thread) {
  unpack_module();
  expect_output(shell("OMP_PROC_BIND=true python3 -c 'import os; cpus = os.sched_getaffinity(0); "
                      "import nqueens; print(nqueens.count(12), os.sched_getaffinity(0) == cpus)'"),
                "14200 True\n");
}

Test(python, what_is_missing_is_named_by_its_package) {
  expect_saying(shell(BUILD_WHEEL), 1, "packages make and gcc");
  unpack_module();
  expect_saying(shell("sed -i 's/libhwloc[.]so/libhwxxx.so/' nqueens/libnqueens.so; python3 -c "
                      "'import nqueens'"),
                1, "libhwloc15");
}
