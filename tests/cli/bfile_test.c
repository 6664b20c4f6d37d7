#include "support/shell.h"

static Run verify_against(const char *text, const char *arguments) {
  write_file("b.txt", text, strlen(text));
  return shell("nqueens verify %s --against b.txt", arguments);
}

Test(bfile, triangles_are_flattened_from_their_offsets) {
  expect_output(shell("nqueens 1..2 --sequence A059963 --format bfile"), "1 1\n2 0\n3 0\n");
  expect_output(shell("nqueens 4 --sequence A059963 --format bfile"), "7 0\n8 1\n9 1\n10 0\n");
  expect_output(shell("nqueens 0..2 --sequence A319284 --format bfile"),
                "0 1\n1 1\n2 1\n3 1\n4 2\n5 0\n");
}

Test(bfile, a_flattened_triangle_is_read_by_whole_rows) {
  const char *row = "7 0\n8 1\n9 1\n10 0\n11 2\n";
  expect_saying(verify_against(row, "--sequence A059963"), 0, "1 compared, 0 different");
  expect_saying(verify_against(row, "4..5 --sequence A059963"), 4, "unchecked");
  expect_saying(verify_against("3 1\n4 2\n5 1\n", "2 --sequence A319284"), 1,
                "1 2 0, expected 1 2 1");
}

Test(bfile, it_takes_the_place_of_the_table) {
  expect_saying(verify_against("8 93\n", "8"), 1, "came out as 92, but b.txt has 93");
  expect_saying(verify_against("8 12\n", "8"), 1, "--sequence names another");
  expect_saying(verify_against("8 12\n", "8 --unique"), 0, "1 compared");
  expect_saying(verify_against("8 92\n", "8..9"), 4, "unchecked");
  expect_saying(verify_against("8 18446744073709551708\n", "8"), 1, "mismatch"); // 2^64 + 92
  expect_saying(verify_against("26 2.2317699616364045e+16\n", ""), 1, "has 22317699616364044");
  expect_saying(verify_against("26 2.2317699616364044e+16\n", ""), 0, "1 compared");
  expect_saying(shell("nqueens 13 --sequence A319284 --format bfile | "
                      "nqueens verify 13 --sequence A319284 --against -"),
                0, "1 compared");
}

Test(bfile, it_is_read_as_people_save_it) {
  const char *const forms[] = {
      "# A000170\n\n8 92\n11 2680",
      "\xEF\xBB\xBF\x38 92\r\n11 2680\r\n",
      "8 92\r11 2680\r",
      "  8\t92  # Nauck\n 11   2680 \n",
      "8 queens and more\nn,a(n)\n8,92,\n,,\n11,\"2,680\",checked\n",
      "\"n\";\"a(n)\"\n\"8\";\"92,0\"\n11;2.680\n",
      "Table of n, a(n) for n = 0..27, of 3 March 2024\n2026-12-01 10:30\na(8) = 92\nQ(11): 2680\n",
      "8e0 9.2e+01\n11 2.680e3\nTotal 2772\n",
      "\"\",\"n\",\"q\"\n\"1\",8,92\n\"2\",11,2680\n",
      ",0,1\n0,8,92\n1,11,2680\n",
      "8.0,92.00\n11.0,2680.0\n",
      "8\xC2\xA0\x39\x32\n11\t2 680\n",
      "| n | Q |\n|---|---|\n| 8 | 92 |\n| 11 | 2,680 |\n",
      "11 2680\n8 92\n8 92\n9999 1234567890123456789012345678901234567890123\n",
  };
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    expect_saying(verify_against(forms[i], ""), 0, "2 compared, 0 different");
}

Test(bfile, what_is_unclear_is_refused_by_its_line) {
  const char *const cases[][2] = {
      {"", "not a b-file"},
      {"<html>\n", "not a b-file"},
      {"7 40\r\n8\r\n", "line 2: give an index and a value"},
      {"7 40\nx 92\n", "line 2"},
      {"n,count\n7,NaN\n8,92\n", "line 2"},
      {"8 -92\n", "whole number"},
      {"8 92.5\n", "whole number"},
      {"8 92.000\n", "whole number"},
      {"15 2.28E+06\n", "every digit"},
      {"8 340282366920938463463374607431768211456\n", "whole number"},
      {"11,2,680\n", "one value a line"},
      {"11 2 680\n", "one value a line"},
      {"8 92\n8 93\n", "another value"},
      {"8 queens: 93\n9 352\n", "line 1"},
      {"x 92\n9 352\n", "line 1"},
      {"1, 1, 0, 0,\n-2, 10, 4\n", "line 2"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refusal(verify_against(cases[i][0], "8"), 2, cases[i][1]);
  expect_refusal(shell("printf '8 92\\n\\0' | nqueens verify --against -"), 2, "iconv");
  expect_refusal(shell("nqueens verify --against missing.txt"), 2, "cannot open");
}

Test(bfile, its_header_names_the_sequence) {
  expect_saying(verify_against("# A002562 (see also A000170)\n8 12\n", ""), 0, "1 compared");
  expect_saying(verify_against("https://oeis.org/A002562/b002562.txt\n8 92\n", ""), 1,
                "was taken for A002562");
  expect_saying(verify_against("# A002562\n8 92\n", "--sequence A000170"), 0, "names A002562, but");
  expect_saying(verify_against("8 92\n# A002562\n", ""), 0, "1 compared");
  expect_saying(
      shell("nqueens verify --sequence A059963 --format bfile | nqueens verify --against -"), 0,
      "12 compared, 0 different");
}

Test(bfile, its_name_gives_the_sequence_if_nothing_else_does) {
  expect_saying(shell("mkdir d; echo 8 12 > d/b002562.txt; nqueens verify --against d/b002562.txt"),
                0, "1 compared");
  expect_saying(shell("nqueens verify --against d/b002562.txt --sequence A000170"), 1,
                "but is taken");
  expect_saying(
      shell("printf '# A000170\\n8 92\\n' > b002562.txt; nqueens verify --against b002562.txt"), 0,
      "1 compared");
  expect_refusal(shell("echo 8 21 > b000045.txt; nqueens verify --against b000045.txt"), 2,
                 "lacks");
}

Test(bfile, a_line_of_terms_starts_at_the_offset) {
  const char *const forms[] = {
      "1, 1, 0, 0, 2, 10, 4\n",
      "[1,1,0,0,2,10,4]",
      "A000170 ,1,1,0,0,2,10,4,\n",
      "Queens\n1, 1, 0, 0,\n2, 10, 4, ...\n(list; graph; refs)\n",
      "%I A002562\n%S A002562 1,0,0,1,\n%T A002562 2,1,6\n%N A002562 Classes\n%O A002562 1,5\n",
  };
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    expect_saying(verify_against(forms[i], ""), 0, "7 compared, 0 different");
  expect_saying(verify_against("1, 0, 0, 0, 0, 0, 0, 1, 1, 0\n", "--sequence A059963"), 0,
                "4 compared, 0 different");
  expect_saying(verify_against("1, 1, 0, 0, 2, 11, 4\n", ""), 1,
                "came out as 10, but b.txt has 11");
  expect_refusal(verify_against("1, 1, 0, 0, 2 10, 4\n", ""), 2, "a comma between");
  expect_refusal(verify_against(", 1, 0, 0, 2, 10\n", ""), 2, "line 1");
  expect_refusal(verify_against("1, 1, 0, 0, 2.5\n", ""), 2, "whole number");
  expect_refusal(verify_against("8,92,12,0\n9,352,46,0\n", ""), 2, "line 2");
  expect_refusal(verify_against("16,14,772,512\n", ""), 2, "one value a line");
}

Test(bfile, an_entry_gives_its_offset_and_a_wrong_one_is_named) {
  expect_saying(verify_against("%S A000170 1,0,0,2,10\n%O A000170 1,4\n", ""), 0,
                "computed: n = 1..5");
  expect_saying(verify_against("3 2\n4 10\n5 4\n6 40\n", ""), 1, "off by one");
  expect_refusal(verify_against("1, 1, 0, 0, 1, 2, 1, 6\n", "--unique"), 2, "the offset 0");
}

Test(bfile, each_term_is_computed_or_looked_up_or_named) {
  const Run run = verify_against("7 40\n8 92\n23 24233937684440\n28 1\n30 1\n600 1\n", "");
  expect_saying(run, 0, "computed: n = 7..8\n");
  expect_saying(run, 0, "published values: n = 23, 28\n");
  expect_saying(run, 0, "neither computed nor looked up: n = 30\n");
  expect_saying(run, 0, "the terms from index 561 on\n");
  expect_saying(run, 0, "missing from the file: n = 9..22, 24..27, 29\n");
  expect_saying(run, 0, "disputed");
}
