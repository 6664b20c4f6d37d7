#include "cli/output.h"
#include "support/shell.h"

#define BAD "\xEF\xBF\xBD"

static void expect_printed(void (*print)(FILE *, const char *), const char *text,
                           const char *wanted) {
  char printed[256] = "";
  FILE *stream = fmemopen(printed, sizeof printed, "w");
  print(stream, text);
  fclose(stream);
  cr_expect_str_eq(printed, wanted);
}

Test(safe_text, json_takes_any_bytes) {
  const char *const cases[][2] = {
      {"", ""},
      {"n\xC5\x93ud \xF0\x9F\x91\x91\n", "n\xC5\x93ud \xF0\x9F\x91\x91\n"},
      {"caf\xE9!", "caf" BAD "!"},
      {"\xC3\xA9\xFF", "\xC3\xA9" BAD},
      {"cut \xE2\x82", "cut " BAD BAD},
      {"\xC0\xAF", BAD BAD},
      {"\xED\xA0\x80", BAD BAD BAD},
      {"\xF4\x90\x80\x80", BAD BAD BAD BAD}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    json_t *string = json_text(cases[i][0]);
    cr_assert_not_null(string, "case %zu", i);
    cr_expect_str_eq(json_string_value(string), cases[i][1]);
    json_decref(string);
  }
}

Test(safe_text, a_terminal_gets_no_control_character) {
  expect_printed(print_plain_text, "a\033[2J\n\xC2\x9B\xC3\xA9", "a" BAD "[2J" BAD BAD "\xC3\xA9");
}

Test(safe_text, csv_holds_no_formula_and_its_guard_comes_off) {
  const char *const cases[][2] = {{"node-1", "node-1"}, {"=1+2", "'=1+2"}, {" @a", "' @a"},
                                  {"-O3", "'-O3"},      {"+1", "'+1"},     {"'=1", "''=1"},
                                  {"'tis", "'tis"},     {"", ""}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    expect_printed(print_csv_text, cases[i][0], cases[i][1]);
    cr_expect_str_eq(without_csv_guard(cases[i][1]), cases[i][0]);
  }
  expect_printed(print_csv_text, "=a,\"b\"", "\"'=a,\"\"b\"\"\"");
  expect_printed(print_csv_text, "\t=1\n", BAD "=1" BAD);
}

Test(safe_text, markdown_gets_no_markup) {
  expect_printed(print_markdown_text, "a|b *c* <i> [x](y)\n",
                 "a\\|b \\*c\\* \\<i\\> \\[x\\](y)" BAD);
}
