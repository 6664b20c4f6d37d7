#include "nqueens.h"
#include "support/installed.h"
#include "support/shell.h"

#define HEADER "\"$SOURCE/include/nqueens.h\""

Test(header, it_compiles_alone_as_c11) {
  expect_output(shell("echo '#include \"nqueens.h\"' > a.c; cp " HEADER " .; " STRICT_CC
                      "-Wundef -Wstrict-prototypes -fsyntax-only a.c"),
                "");
}

Test(header, a_cpp_program_compiles_and_links) {
  const char program[] = "#include <nqueens.h>\n"
                         "int main() {\n"
                         "  nq_options options = NQ_INIT(nq_options);\n"
                         "  auto result = NQ_INIT(nq_result);\n"
                         "  options.n = 9;\n"
                         "  char digits[NQ_DIGITS];\n"
                         "  return nq_count(&options, &result, nullptr) != NQ_OK ||\n"
                         "         nq_bind_name(NQ_BIND_NONE) == nullptr ||\n"
                         "         puts(nq_format(result.values[0], digits)) < 0;\n"
                         "}\n";
  write_file("a.cpp", program, strlen(program));
  expect_output(shell(INSTALL "for std in 11 17; do ${CXX:-c++} -std=c++$std -Wall -Wextra "
                              "-Wpedantic -Wold-style-cast -Werror a.cpp" WITH_LIBRARY
                              "&& ./a.out || exit; done"),
                "352\n352\n");
}

Test(header, a_comment_stands_above_every_function) {
  const Run run = shell("awk '/^NQ_API/ { all++; if (above !~ /\\*\\/$|^NQ_API/) print } "
                        "{ above = $0 } END { if (all < 20) print \"too few\" }' " HEADER);
  expect_output(run, "");
}

Test(header, both_libraries_export_its_functions_and_nothing_else) {
  expect_output(shell("sed -n 's/^NQ_API[^(]*[ *]\\(nq_[a-z0-9_]*\\)(.*/\\1/p' " HEADER
                      " | sort > declared && grep -x nq_count declared && "
                      "names() { nm --defined-only \"$@\" | awk 'NF == 3 {print $3}' | sort; } && "
                      "names -D \"$BUILD/libnqueens.so\" | diff declared - && "
                      "names -g \"$BUILD/libnqueens.a\" | diff declared -"),
                "nq_count\n");
}

Test(header, its_two_versions_agree) {
  char version[32];
  snprintf(version, sizeof version, "%d.%d.%d", NQ_VERSION_NUMBER / 10000,
           NQ_VERSION_NUMBER / 100 % 100, NQ_VERSION_NUMBER % 100);
  cr_expect_str_eq(version, nq_version());
}
