#include "nqueens.h"
#include "support/installed.h"
#include "support/shell.h"

#define STAGED "DESTDIR=\"$PWD/a stage\" PREFIX='/opt/n queens'"

Test(install, it_stages_every_part_and_uninstall_removes_just_those) {
  expect_output(shell("umask 077; " MAKE_AS_BUILT "install " STAGED), "");
  expect_output(shell("cd 'a stage/opt/n queens' && ls bin/nqueens include/* "
                      "lib/*.* lib/*/*.pc share/man/man1/nqueens.1 share/*/completions/nqueens"),
                "bin/nqueens\ninclude/nqueens.h\nlib/libnqueens.a\n"
                "lib/libnqueens.so\nlib/libnqueens.so.2\nlib/libnqueens.so." NQ_VERSION "\n"
                "lib/pkgconfig/nqueens.pc\nshare/bash-completion/completions/nqueens\n"
                "share/man/man1/nqueens.1\n");
  expect_output(shell("cd 'a stage/opt/n queens' && bin/nqueens 8 && "
                      "diff -rN \"$SOURCE/scripts/slurm\" share/nqueens/slurm && "
                      "{ [ ! -e \"$BUILD/nqueens-mpi\" ] || [ -x bin/nqueens-mpi ]; }"),
                "92\n");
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

#define BROKEN_LINKS "python3 \"$SOURCE/tests/release/links.py\" usr/share/doc/nqueens"

Test(install, every_link_in_the_installed_pages_works) {
  expect_output(shell(INSTALL BROKEN_LINKS), "");
  expect_output(
      shell("echo '[a](Makefile) [b](docs/command.md#nowhere) [c](docs/command.md#memory)' "
            "> usr/share/doc/nqueens/x.md && " BROKEN_LINKS),
      "x.md: Makefile\nx.md: docs/command.md#nowhere\n");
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
  expect_output(run, "14200\nlibnqueens.so.2\n1\n1\n");
  expect_saying(run, 0, "33");
  expect_saying(run, 0, "%\rgave up at ");
}

Test(install, the_listing_example_links_to_either_library) {
  expect_output(shell(INSTALL "for kind in '' --static; do " STRICT_CC
                              "\"$SOURCE/docs/examples/list.c\" $(pkg-config $kind --cflags --libs "
                              "nqueens) -o list && ./list || exit; rm -f usr/lib/*.so*; done"),
                "3 6 8 2 4 1 7 5\n6 3 7 2 4 8 1 5\n3 6 8 2 4 1 7 5\n6 3 7 2 4 8 1 5\n");
}

#define CMAKE "env -u MAKEFLAGS -u MAKELEVEL cmake "

Test(install, cmake_links_the_example_to_a_tree_that_was_moved, .timeout = 120) {
  expect_output(shell(MAKE_AS_BUILT "install PREFIX=\"$PWD/usr\" INCLUDEDIR=\"$PWD/usr/a&b\" && "
                                    "mv usr 'moved tree' && " CMAKE
                                    "-S \"$SOURCE/docs/examples\" -B b "
                                    "-DCMAKE_PREFIX_PATH=\"$PWD/moved tree\" >&2 && " CMAKE
                                    "--build b >&2 && b/count 10"),
                "724\n");
}

Test(install, cmake_accepts_this_release_for_an_earlier_one_and_no_other) {
  expect_output(shell(INSTALL
                      "for version in '' 1 1.2 2 '" NQ_VERSION
                      " EXACT' 0.9 2.99 3 '1.0.99 EXACT'; do "
                      "echo \"cmake_minimum_required(VERSION 3.11)\nproject(a NONE)\n"
                      "find_package(nqueens $version REQUIRED)\" > CMakeLists.txt; rm -rf b; " CMAKE
                      "-B b -DCMAKE_PREFIX_PATH=\"$PWD/usr\" . >&2; echo $?; done | xargs"),
                "0 0 0 0 0 1 1 1 1\n");
}

Test(install, a_cross_build_installs_without_running_the_program) {
  expect_output(shell("mkdir cross && cp \"$BUILD\"/libnqueens.{a,so} cross && : > cross/nqueens"),
                "");
#define CROSS_INSTALL                                                                              \
  MAKE_AS_BUILT "install ARCHITECTURE=other MPICC=false BUILD=\"$PWD/cross\" PREFIX=\"$PWD/usr\" "
  expect_saying(shell(CROSS_INSTALL), 0, "no manual page");
  expect_output(shell("ls usr/bin/nqueens && ls usr/share"), "usr/bin/nqueens\ndoc\nnqueens\n");
  expect_output(shell(CROSS_INSTALL "NATIVE_NQUEENS=nqueens && nqueens help man | "
                                    "cmp - usr/share/man/man1/nqueens.1"),
                "");
}

Test(install, another_mpi_recompiles_what_uses_it_and_nothing_else) {
  expect_output(
      shell(
          "for mpi in a a b; do printf '#!/bin/sh\\necho cc -DMPI_%%s\\n' $mpi > mpicc; chmod +x "
          "mpicc; " MAKE
          "BUILD=\"$PWD/b\" MPICC=\"$PWD/mpicc\" -o dependencies COMPILE='sh -c \": > \\$$0\" $@' "
          "\"$PWD\"/b/obj/src/{mpi,cli}/main.o | grep -o '[a-z]*/main.o'; echo; done | xargs -d "
          "'\\n'"),
      "mpi/main.o cli/main.o   mpi/main.o \n");
}

Test(install, the_archive_holds_the_source_and_needs_no_git) {
  expect_output(
      shell("mkdir bin && printf '#!/bin/sh\\ntouch %%q/asked\\n' \"$PWD\" > bin/git && "
            "chmod +x bin/git && PATH=$PWD/bin:$PATH && " MAKE_AS_BUILT
            "dist ARCHIVE=\"$PWD/a.tar.gz\" && tar -xzf a.tar.gz && "
            "for part in Makefile pyproject.toml .ci bench docs include scripts src tests; do "
            "diff -r -x __pycache__ -x '*~' \"$SOURCE/$part\" nqueens-*/$part || exit; "
            "done; SOURCE=$(echo nqueens-*); " MAKE
            "-n BUILD=build all build/tests install dist > /dev/null && ls"),
      "a.tar.gz\nbin\nnqueens-" NQ_VERSION "\n");
}
