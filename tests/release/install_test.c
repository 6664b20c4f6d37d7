#include "nqueens.h"
#include "support/installed.h"
#include "support/shell.h"

#define STAGED "DESTDIR=\"$PWD/a stage\" PREFIX='/opt/n queens'"

Test(install, it_stages_every_part_and_uninstall_removes_just_those) {
  expect_output(shell("umask 077; " MAKE_AS_BUILT "install " STAGED), "");
  expect_output(shell("cd 'a stage/opt/n queens' && ls bin/{nqueens,plot-scaling} include/* "
                      "lib/*.* lib/*/* share/man/man1/nqueens.1 share/*/completions/nqueens"),
                "bin/nqueens\nbin/plot-scaling\ninclude/nqueens.h\nlib/libnqueens.a\n"
                "lib/libnqueens.so\nlib/libnqueens.so.1\nlib/libnqueens.so." NQ_VERSION "\n"
                "lib/pkgconfig/nqueens.pc\nshare/bash-completion/completions/nqueens\n"
                "share/man/man1/nqueens.1\n");
  expect_output(shell("cd 'a stage/opt/n queens' && bin/nqueens 8 && "
                      "diff -rN \"$SOURCE/scripts/slurm\" share/nqueens/slurm && "
                      "{ [ ! -e \"$BUILD/nqueens-mpi\" ] || [ -x bin/nqueens-mpi ]; }"),
                "92\n");
  expect_output(shell("for name in nqueens-plot plot-scaling; do PATH=/usr/bin:/bin "
                      "'a stage/opt/n queens/bin/'$name --version; done"),
                "nqueens " NQ_VERSION "\nnqueens " NQ_VERSION "\n");
  // Whatever the umask, all may read it; no link dangles; no file remembers the stage.
  expect_output(shell("find 'a stage' ! -perm -o=r -o -xtype l; ! grep -rl 'a stage' 'a stage'"),
                "");
  expect_output(shell("export PKG_CONFIG_PATH='a stage/opt/n queens/lib/pkgconfig'; "
                      "pkg-config --modversion nqueens && "
                      "pkg-config --libs nqueens | xargs printf '%%s\\n'"),
                NQ_VERSION "\n-L/opt/n queens/lib\n-lnqueens\n");
  expect_output(shell("touch 'a stage/opt/n queens/'{bin,share/nqueens}/other && " MAKE_AS_BUILT
                      "uninstall " STAGED " && find 'a stage' ! -type d -printf '%%f\\n'"),
                "other\nother\n");
}

Test(install, a_prefix_may_begin_with_a_tilde_but_not_be_relative) {
  expect_output(shell("HOME=$PWD " MAKE_AS_BUILT "install 'PREFIX=~/p' && p/bin/nqueens 6 && "
                      "grep -cx \"libdir=$PWD/p/lib\" p/lib/pkgconfig/nqueens.pc"),
                "4\n1\n");
  expect_saying(shell(MAKE_AS_BUILT "install DESTDIR=\"$PWD/\" PREFIX=here"), 2, "begin with /");
}

Test(install, the_counting_example_counts_and_cancels, .timeout = 120) {
  const Run run = shell(INSTALL STRICT_CC "\"$SOURCE/docs/examples/count.c\"" WITH_LIBRARY
                                          "-o count && ./count 12 && "
                                          "objdump -p count | awk '/libnqueens/ {print $2}' && "
                                          "{ ./count 33; echo $?; ./count 21 0; echo $?; }");
  expect_output(run, "14200\nlibnqueens.so.1\n1\n1\n");
  expect_saying(run, 0, "33");
  expect_saying(run, 0, "%\rgave up at ");
}

Test(install, the_listing_example_links_to_either_library) {
  expect_output(shell(INSTALL "for kind in '' --static; do " STRICT_CC
                              "\"$SOURCE/docs/examples/list.c\" $(pkg-config $kind --cflags --libs "
                              "nqueens) -o list && ./list || exit; rm -f usr/lib/*.so*; done"),
                "3 6 8 2 4 1 7 5\n6 3 7 2 4 8 1 5\n3 6 8 2 4 1 7 5\n6 3 7 2 4 8 1 5\n");
}

Test(install, the_python_example_counts_and_raises) {
  const Run run = shell(INSTALL "for n in 11 33 4294967304; do "
                                "python3 \"$SOURCE/docs/examples/count.py\" $n; echo $?; done");
  expect_output(run, "2680\n0\n1\n1\n");
  expect_saying(run, 0, "RuntimeError: ");
}

Test(install, the_archive_holds_the_source_and_needs_no_git) {
  expect_output(shell("mkdir bin && printf '#!/bin/sh\\ntouch %%q/asked\\n' \"$PWD\" > bin/git && "
                      "chmod +x bin/git && PATH=$PWD/bin:$PATH && " MAKE_AS_BUILT
                      "dist ARCHIVE=\"$PWD/a.tar.gz\" && tar -xzf a.tar.gz && "
                      "for part in Makefile .ci bench docs include scripts src tests; do "
                      "diff -r -x __pycache__ -x '*~' \"$SOURCE/$part\" nqueens-*/$part || exit; "
                      "done; SOURCE=$(echo nqueens-*); " MAKE
                      "-n BUILD=build all build/tests install dist > /dev/null && ls"),
                "a.tar.gz\nbin\nnqueens-" NQ_VERSION "\n");
}
