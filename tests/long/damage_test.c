// Checkpoints that are cut, changed, re-saved, or no checkpoints at all.
#include "base/random.h"
#include "support/checkpoints.h"

#include <stdlib.h>

typedef struct {
  const Asked *asked;
  const char *path, *sound;
  size_t length, header_length; // the latter without its newline
  uint64_t units;
} Subject;

static Subject subject_of(const Asked *asked) {
  make_starts_quick();
  expect_output(shell("rm -f c; nqueens %s --checkpoint c", asked->words), asked->answer);
  const char *sound = shell("cat c").out;
  return (Subject){asked,         scratch("c"),         sound,
                   strlen(sound), strcspn(sound, "\n"), (uint64_t)count_records("c")};
}

// Some file systems sync a file that is emptied and written again, so it is removed instead.
static void replace_file(const Subject *subject, const char *bytes, size_t length) {
  cr_assert_eq(remove(subject->path), 0);
  write_file("c", bytes, length);
}

static size_t newlines_before(const char *text, size_t at) {
  size_t count = 0;
  while (at-- > 0)
    count += text[at] == '\n';
  return count;
}

// Merging must lose no more than `most_lost` units and name `line`, unless that is 0. Resuming must
// then give the answer.
static void expect_recovery(const Subject *subject, uint64_t most_lost, size_t line, bool resume) {
  Warnings warnings = {0};
  nq_options options = subject->asked->options;
  options.checkpoint = subject->path;
  options.on_warning = note_warning;
  options.context = &warnings;
  const nq_evidence evidence = {.files = &subject->path, .file_count = 1};
  nq_result result = NQ_INIT(nq_result);
  const nq_status status = nq_merge(&evidence, &options, &result, NULL, NULL);
  cr_assert(status == NQ_OK ? has_answer(&result, subject->asked->answer)
                            : status == NQ_INCOMPLETE && !result.complete);
  cr_assert_leq(subject->units - result.units_done, most_lost);
  char named[2][32]; // a new line end makes two lines of one
  for (size_t i = 0; i < 2; i++)
    snprintf(named[i], sizeof named[i], "line %zu:", line + i);
  cr_assert(line ? strstr(warnings.last, named[0]) || strstr(warnings.last, named[1])
                 : warnings.count == 0,
            "wanted line %zu, got '%s'", line, warnings.last);
  if (!resume)
    return;
  cr_assert(nq_count(&options, &result, NULL) == NQ_OK &&
            has_answer(&result, subject->asked->answer));
  cr_assert(nq_merge(&evidence, NULL, &result, NULL, NULL) == NQ_OK &&
            has_answer(&result, subject->asked->answer));
}

static void expect_left_alone(const Subject *subject, const char *bytes, size_t length) {
  nq_options options = subject->asked->options;
  options.checkpoint = subject->path;
  nq_result result = NQ_INIT(nq_result);
  cr_assert_eq(nq_count(&options, &result, NULL), NQ_INVALID);
  char after[1 << 13];
  FILE *file = fopen(subject->path, "rb");
  cr_assert_not_null(file);
  cr_assert(fread(after, 1, sizeof after, file) == length && memcmp(after, bytes, length) == 0);
  fclose(file);
}

static void expect_a_fresh_start(const Subject *subject, bool resume) {
  const nq_evidence evidence = {.files = &subject->path, .file_count = 1};
  nq_options options = subject->asked->options;
  options.checkpoint = subject->path;
  nq_result result;
  cr_assert(nq_merge(&evidence, NULL, &result, NULL, NULL) == NQ_INCOMPLETE && !result.units_done);
  if (resume)
    cr_assert(nq_count(&options, &result, NULL) == NQ_OK &&
              nq_merge(&evidence, NULL, &result, NULL, NULL) == NQ_OK &&
              has_answer(&result, subject->asked->answer));
}

// Every place is merged. Resuming syncs, which is slow, so it follows at a sample of them.
static bool is_sampled(const Subject *subject, uint64_t *seed) {
  return random_below(seed, subject->asked < QUESTIONS + 2 ? 8 : 50) == 0;
}

Test(damage, a_file_cut_anywhere_gives_the_exact_total) {
  uint64_t seed = 3;
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    const Subject subject = subject_of(asked);
    for (size_t cut = 1; cut < subject.length; cut++) {
      replace_file(&subject, subject.sound, cut);
      if (cut < subject.header_length) {
        expect_a_fresh_start(&subject, is_sampled(&subject, &seed));
        continue;
      }
      const size_t whole_lines = newlines_before(subject.sound, cut + 1);
      const bool torn = subject.sound[cut] != '\n' && subject.sound[cut - 1] != '\n';
      expect_recovery(&subject, subject.units + 2 - whole_lines, torn ? whole_lines + 1 : 0,
                      is_sampled(&subject, &seed) || !torn);
    }
  }
}

// Any other byte, but most often one that the format gives a meaning.
static char other_byte(char old, uint64_t *seed) {
  static const char telling[] = "0123456789af\n ,.\0";
  for (;;) {
    const uint64_t pick = random_below(seed, 2 * sizeof telling);
    const char byte = (char)(pick < sizeof telling ? telling[pick] : (char)random_next(seed));
    if (byte != old)
      return byte;
  }
}

Test(damage, one_byte_changed_anywhere_gives_the_exact_total_or_a_refusal) {
  uint64_t seed = 4;
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    const Subject subject = subject_of(asked);
    char *changed = strdup(subject.sound);
    cr_assert_not_null(changed);
    for (size_t at = 0; at < subject.length; changed[at] = subject.sound[at], at++) {
      changed[at] = other_byte(changed[at], &seed);
      replace_file(&subject, changed, subject.length);
      const bool only_space =
          (subject.sound[at] == '\n' && changed[at] == '\r') ||
          (at + 1 == subject.length && (changed[at] == ' ' || changed[at] == '\t'));
      if (at <= subject.header_length && !only_space)
        expect_left_alone(&subject, changed, subject.length);
      else
        expect_recovery(&subject, subject.sound[at] == '\n' ? 2 : 1,
                        only_space ? 0 : newlines_before(subject.sound, at) + 1,
                        is_sampled(&subject, &seed));
    }
    free(changed);
  }
}

Test(damage, line_ends_a_byte_order_mark_and_blank_lines_change_nothing) {
  const char *const edits[] = {"s/$/\\r/", "1s/^/\\xef\\xbb\\xbf/", "s/^/\\n/; s/$/\\n \\t/",
                               "s/$/\\r\\n\\r/; 1s/^/\\xef\\xbb\\xbf\\r\\n/",
                               ":all; N; $!b all; s/\\n/\\r/g"};
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + 2; asked++) {
    expect_saying(shell("rm -f half; nqueens %s --shard 1/2 --checkpoint half", asked->words), 0,
                  "partial");
    const char *before = shell("nqueens merge half --format json").out;
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
      cr_expect_str_eq(shell("sed '%s' half > c; nqueens merge c --format json", edits[i]).out,
                       before);
      expect_output(shell("nqueens %s --checkpoint c 2>&1", asked->words), asked->answer);
      expect_output(shell("nqueens merge c 2>&1"), asked->answer);
    }
  }
}

Test(damage, utf_16_is_refused_and_left_as_it_is) {
  expect_output(shell("nqueens 9 --checkpoint c && iconv -t UTF-16 c | tee before > wide"),
                "352\n");
  expect_refusal(shell("nqueens merge wide"), 2, "iconv");
  expect_refusal(shell("nqueens 9 --checkpoint wide"), 2, "iconv");
  expect_refusal(shell("iconv -t UTF-16BE c > big; nqueens status big"), 2, "iconv");
  expect_output(shell("cmp wide before"), "");
}

Test(damage, a_record_is_bound_to_its_header) {
  expect_saying(shell("nqueens 9 --shard 1/2 --checkpoint c; nqueens 8 --checkpoint other; "
                      "grep ^unit other >> c; nqueens 9 --checkpoint c"),
                0, "torn or corrupt");
  expect_output(shell("nqueens merge c"), "352\n");
  expect_saying(shell("cat other >> c; nqueens merge c"), 2, "for another question begins");
}

Test(damage, a_senseless_record_is_left_out_though_its_crc_is_right) {
  const char *const records[] = {"unit 28 6 1 0.000001",
                                 "unit 0 6,1 1 0.000001",
                                 "unit 0 -6 1 0.000001",
                                 "unit 0 79228162514264337593543950336 1 0.000001",
                                 "unit 18446744073709551616 7 1 0.000001",
                                 "unit 0 7 1 0.000001 more",
                                 "unit 0 7",
                                 "units 0 7 1 0.000001",
                                 "run 2 host=a"};
  expect_output(shell("nqueens 9 -t 1 --checkpoint sound"), "352\n");
  for (size_t i = 0; i < sizeof records / sizeof *records; i++) {
    char script[100];
    snprintf(script, sizeof script, "3s/.*/%s/", records[i]);
    forge("sound", script, "c");
    expect_output(shell("nqueens 9 --checkpoint c 2>&1"),
                  "nqueens: warning: c, line 3: torn or corrupt, so it is left out\n352\n");
  }
}

Test(damage, much_junk_gives_a_bounded_number_of_warnings) {
  expect_output(shell("nqueens 9 --shard 1/2 --checkpoint c > /dev/null; seq 5000 >> c; "
                      "head -c 100000 /dev/zero >> c; nqueens 9 --checkpoint c 2> said; "
                      "wc -l < said; tail -1 said"),
                "352\n101\nnqueens: warning: c has 5001 damaged lines in all\n");
}

Test(damage, a_foreign_file_is_refused_with_the_reason_and_left_untouched) {
  expect_output(shell("exec > /dev/null; nqueens 9 --checkpoint nine; nqueens 8 --checkpoint "
                      "eight; nqueens 9 --unique --checkpoint unique; nqueens 9 --place 1,1 "
                      "--checkpoint placed; echo 8 92 > text; cp $BUILD/nqueens binary; "
                      "sed 1s/n=9/n=8/ nine > edited"),
                "");
  forge("nine", "1s/checkpoint 1/checkpoint 2/", "later");
  forge("nine", "1s,bitmask/1,bitmask/99,", "units");
  forge("nine", "1s/A000170/A999999/", "sequence");
  const char *const cases[][2] = {
      {"eight", "A000170 with n = 8, not A000170 with n = 9"},
      {"unique", "another question: A002562"},
      {"placed", "placed queens or blocked squares differ"},
      {"text", "not a checkpoint"},
      {"binary", "not a checkpoint"},
      {"edited", "damaged header"},
      {"later", "later format 2"},
      {"units", "set of units that this release does not know"},
      {"sequence", "question that this release does not know"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const char *file = cases[i][0];
    expect_refusal(shell("cp %s before; nqueens 9 --checkpoint %s", file, file), 2, cases[i][1]);
    expect_refusal(shell("nqueens merge nine %s --output out", file), 2, cases[i][1]);
    expect_refusal(shell("nqueens audit nine %s", file), 2, cases[i][1]);
    expect_output(shell("cmp %s before && find . -name out -o -name '.n*'", file), "");
  }
  expect_refusal(shell("nqueens 9 --engine checkerboard --checkpoint nine"), 2, "bitmask engine");
  expect_refusal(shell("nqueens 9 --place 1,2 --checkpoint placed"), 2, "squares differ");
  expect_refusal(shell("nqueens 9 --checkpoint ."), 2, "not a plain file");
  expect_refusal(shell("nqueens 9 --checkpoint /dev/null"), 2, "not a plain file");
  expect_refusal(shell("nqueens merge ."), 2, "is a folder");
  expect_refusal(shell("nqueens merge missing"), 2, "cannot open missing");
  expect_refusal(shell("nqueens merge"), 2, "no checkpoint was named");
}
