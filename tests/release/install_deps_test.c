// scripts/install-deps on a mock system, whose apt-get and sudo only log their calls.
#include "support/installed.h"
#include "support/shell.h"

// The compiler finds every header but $LACKING.
static void make_system(void) {
  expect_output(
      shell("mkdir bin && cd bin && touch ../log && "
            "mock() { printf '#!/bin/sh\\n%%s\\n' \"$2\" > $1 && chmod +x $1; } && "
            "mock cc '[ $1 = --version ] || ! grep -qE \"<($LACKING)>\"' && "
            "mock dpkg-query '[ $4 = zlib1g-dev ] || [ $4 = gcc ] || echo ok installed' && "
            "mock id 'echo ${USER_ID:-0}' && "
            "mock apt-get 'echo apt-get \"$@\" >> \"$LOG\"; exit ${APT_CODE:-0}' && "
            "mock sudo '[ -z \"$REFUSE\" ] || exit 1; [ $1 != -n ] || shift; "
            "echo sudo >> \"$LOG\"; exec \"$@\"' && "
            "for tool in env grep make sed sort tr true; do "
            "ln -s \"$(type -P $tool)\" . || exit; done"),
      "");
}

TestSuite(install_deps, .init = make_system);

#define ON_MOCK "export CC=cc LOG=$PWD/log LACKING='hwloc.h|jansson.h'; unset INSTALL_DEPS; "
#define NAMES "libhwloc-dev libjansson-dev"

static Run install_deps(const char *settings, const char *arguments) {
  return shell(ON_MOCK "PATH=$PWD/bin %s \"$SOURCE/scripts/install-deps\" %s", settings, arguments);
}

static void expect_only_names(Run run, const char *reason) {
  expect_saying(run, 1, "Debian names): " NAMES "\n");
  expect_saying(run, 1, reason);
  expect_output(shell("cat log"), "");
}

#define SHORT_LOG "sed 's/ -.*=[0-9]*//; s/ -qq//' log"

Test(install_deps, it_does_nothing_when_nothing_is_missing) {
  const Run run = install_deps("LACKING=none", "build");
  expect_output(run, "");
  cr_expect_str_empty(run.err);
  expect_output(shell("cat log"), "");
}

Test(install_deps, root_is_told_what_it_will_install) {
  expect_saying(install_deps("", "build"), 0, "will install: " NAMES " (INSTALL_DEPS=no");
  expect_output(shell(SHORT_LOG), "apt-get update\napt-get install " NAMES "\n");
}

Test(install_deps, a_user_goes_through_sudo) {
  expect_saying(install_deps("USER_ID=1000", "build"), 0, "will install: " NAMES);
  expect_output(shell(SHORT_LOG " | uniq"),
                "sudo\napt-get update\nsudo\napt-get install " NAMES "\n");
}

Test(install_deps, it_can_be_switched_off) {
  expect_only_names(install_deps("INSTALL_DEPS=no", "build"), "INSTALL_DEPS forbids");
  expect_only_names(install_deps("", "--check build"), "Install them");
}

Test(install_deps, without_the_rights_it_names_the_packages_and_stops) {
  expect_only_names(install_deps("USER_ID=1000 REFUSE=1", "build"), "sudo refused");
  expect_output(shell("rm bin/sudo"), "");
  expect_only_names(install_deps("USER_ID=1000", "build"), "there is no sudo");
}

Test(install_deps, on_another_system_it_names_the_packages_and_stops) {
  expect_output(shell("rm bin/apt-get"), "");
  expect_only_names(install_deps("", "build"), "no apt-get");
}

Test(install_deps, a_failure_or_a_bad_group_is_reported) {
  expect_saying(install_deps("APT_CODE=100", "build"), 1, "apt-get failed");
  expect_refusal(install_deps("", "biuld"), 2, "unknown group 'biuld'");
}

Test(install_deps, a_missing_compiler_is_not_blamed_on_installed_packages) {
  expect_refusal(install_deps("CC=gcc-99", "build"), 1, "cannot run the compiler 'gcc-99'");
  expect_output(shell("cat log"), "");
  expect_saying(install_deps("CC=clang", "build"), 0, "will install: clang zlib1g-dev (");
  expect_saying(install_deps("CC=gcc", "build"), 0, "will install: gcc zlib1g-dev (");
}

#define MOCK_MAKE ON_MOCK "PATH=$PWD/bin:$PATH; " MAKE "BUILD=\"$PWD/build\" "

Test(install_deps, plain_make_names_what_is_missing_and_installs_nothing) {
  expect_saying(shell(MOCK_MAKE "-j4"), 2, "Debian names): " NAMES "\n");
  expect_saying(shell(MOCK_MAKE "run INSTALL_DEPS=no"), 2, "INSTALL_DEPS forbids");
  expect_output(shell("cat log; ls"), "bin\nlog\n");
}

Test(install_deps, make_run_and_make_test_install_what_each_needs) {
  expect_saying(shell(MOCK_MAKE "run APT_CODE=1 LACKING='zlib.h|criterion.*'"), 2,
                "will install: zlib1g-dev (");
  expect_saying(shell(MOCK_MAKE "test APT_CODE=1 LACKING='criterion.*'"), 2, " libcriterion-dev");
}
