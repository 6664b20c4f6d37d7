// bench --output, and users' text in its reports.
#include "support/shell.h"

#include <stdlib.h>

#define QUICK " bench 9 -t 1,2 --repeat 1 "

Test(bench_output, one_study_goes_to_every_file) {
  const Run run = shell("nqueens" QUICK "--format json --output a.json --output a.CSV -o a.svg "
                        "--output=a.png > out && cmp out a.json && ls && cut -d, -f22 a.CSV");
  expect_saying(run, 0, "a.CSV\n");
  cr_expect_null(strstr(run.out, ".tmp"));
  const json_t *team = json_array_get(json_object_get(output_json(shell("cat out")), "results"), 1);
  cr_expect_float_eq(strtod(shell("tail -1 a.CSV | cut -d, -f22").out, NULL) /
                         number_at(team, "median_seconds"),
                     1, 1e-5);
  expect_output(shell("head -c 4 a.png | tail -c 3; grep -c '</svg>' a.svg"), "PNG1\n");
}

Test(bench_output, a_file_that_cannot_be_made_is_refused_before_the_study) {
  expect_refusal(shell("nqueens bench --output a.json --output a.pdf"), 2, ".json, .csv, .svg");
  expect_refusal(shell("nqueens bench --output missing/a.csv"), 3, "cannot write 'missing/a.csv'");
  expect_refusal(shell("PATH=$BUILD nqueens bench --output a.png"), 3, "gnuplot-nox");
  expect_output(shell("ls"), "");
}

Test(bench_output, a_failure_loses_neither_the_other_files_nor_an_earlier_one) {
  expect_saying(shell("ln -s /dev/full full.csv; nqueens" QUICK "-o full.csv -o a.json"), 3,
                "No space left");
  expect_saying(shell("cp a.json before; WRONG_N=9 stand_in" QUICK "-o a.json"), 1, "WRONG COUNT");
  expect_saying(shell("(ulimit -f 1; nqueens" QUICK "-o a.json) 2>&1 | cat"), 3, "cannot write");
  expect_output(shell("cmp a.json before && grep -c speedup a.json && LC_ALL=C ls"),
                "1\na.json\nbefore\nfull.csv\n");
}

#define ODD_HOST "HOST=$'=1+2\\xff' faulty_cpu "
#define ODD_LABEL "@a \"b\" ''c `touch d` \\1 <e> &#x0; ]]> x_y^z"

Test(bench_output, names_and_labels_stay_text) {
  cr_expect_str_eq(text_at(output_json(shell(ODD_HOST "info --format json")), "host"),
                   "=1+2\xEF\xBF\xBD");
  write_file("label", ODD_LABEL, strlen(ODD_LABEL));
  expect_saying(shell(ODD_HOST QUICK "--label \"$(< label)\" -o a.json -o a.csv -o '|a.svg'"), 0,
                ODD_LABEL);
  cr_expect_str_eq(text_at(json_object_get(output_json(shell("cat a.json")), "context"), "label"),
                   ODD_LABEL);
  const Run csv = shell("cat a.csv");
  expect_saying(csv, 0, "\n'=1+2\xEF\xBF\xBD,bitmask-v1,");
  expect_saying(csv, 0, ",\"'@a \"\"b\"\" ''c");
  // An XML parser must find the label, but for the word joiners that part its markup.
  expect_output(
      shell("nqueens plot a.csv -o b.svg && python3 -c 'import xml.etree.ElementTree as x\n"
            "for name in \"|a.svg\", \"b.svg\":\n"
            "  texts = [t.replace(\"\\u2060\", \"\") for t in x.parse(name).getroot().itertext()]\n"
            "  print(open(\"label\").read() in texts)' && [ ! -e d ]"),
      "True\nTrue\n");
}
