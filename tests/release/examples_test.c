// What the manual shows is the contract with users.
#include "support/installed.h"
#include "support/shell.h"

#define EXAMPLES                                                                                   \
  INSTALL "cp -r \"$SOURCE/src/python/nqueens\" . && cp \"$BUILD/libnqueens.so\" nqueens && "      \
          "PYTHONPATH=$PWD python3 -B \"$SOURCE/tests/release/examples.py\" "

Test(examples, every_one_in_the_manual_does_what_it_shows, .timeout = 600) {
  expect_saying(shell(EXAMPLES "\"$SOURCE\"/*.md \"$SOURCE\"/docs/*.md"), 0,
                " examples, 0 failed\n");
}

Test(examples, a_wrong_one_of_each_kind_is_caught) {
  const char page[] = "```console\n$ nqueens 8\n93\n```\n"
                      "```sh\nnqueens 8 # prints 93\n```\n"
                      "```sh\nnqueens 8 --none\nnqueens 8\n```\n"
                      "```c\nint one(void) { return 1; }\n```\n`one()` is 2.\n"
                      "```pycon\n>>> import nqueens\n>>> nqueens.count(8)\n93\n```\n";
  write_file("page.md", page, strlen(page));
  expect_saying(shell(EXAMPLES "page.md"), 1, "5 examples, 5 failed\n");
}
