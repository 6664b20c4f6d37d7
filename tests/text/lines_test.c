#include "text/lines.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

// Writes the lines out again, each after its number and before a bar.
static void expect_lines(const void *bytes, size_t length, const char *wanted) {
  Lines lines = {.stream = fmemopen((void *)bytes, length, "r")};
  char *got = NULL;
  size_t got_length = 0;
  FILE *out = open_memstream(&got, &got_length);
  cr_assert(lines.stream && out);
  for (bool begins = true; lines_next(&lines, NULL); begins = !lines.goes_on) {
    cr_expect_neq(lines.text[0] & 0xc0, 0x80, "a piece begins inside a character");
    if (begins)
      fprintf(out, "%" PRIu64 ":", lines.number);
    fprintf(out, "%s%s", lines.text, lines.goes_on ? "" : "|");
  }
  fclose(out);
  fclose(lines.stream);
  cr_expect_eq(lines.status, NQ_OK);
  cr_expect_str_eq(got, wanted);
  free(got);
}

static void expect_text(const char *text, const char *wanted) {
  expect_lines(text, strlen(text), wanted);
}

Test(lines, end_with_lf_crlf_cr_or_the_input) {
  expect_text("a\nb\r\nc\rd", "1:a|2:b|3:c|4:d|");
  expect_text("\r\n\n\r\r\nx\r\n", "1:|2:|3:|4:|5:x|");
  expect_text("\n", "1:|");
  expect_text("a", "1:a|");
}

Test(lines, lose_a_byte_order_mark_and_no_other_byte) {
  expect_text("L\xf6sung ♛\n\xff\xe2\x99", "1:L\xf6sung ♛|2:\xff\xe2\x99|");
  expect_text("\uFEFFa\n\uFEFFb\n", "1:a|2:b|");
}

Test(lines, keep_characters_whole_across_pieces) {
  static char text[2 * PIECE_BYTES], wanted[2 * PIECE_BYTES + 16];
  for (int before = PIECE_BYTES - 6; before <= PIECE_BYTES + 1; before++) {
    snprintf(text, sizeof text, "%*s👑\r\nb", before, "");
    snprintf(wanted, sizeof wanted, "1:%*s👑|2:b|", before, "");
    expect_text(text, wanted);
  }
  memset(text, 0x80, sizeof text); // one character without end
  Lines lines = {.stream = fmemopen(text, sizeof text, "r")};
  size_t length = 0;
  while (lines_next(&lines, NULL))
    length += lines.length;
  cr_expect(length == sizeof text && lines.number == 1 && !lines.goes_on);
  fclose(lines.stream);
}

Test(lines, a_failed_read_is_no_end_of_input) {
  Lines lines = {.stream = fopen("/dev/null", "w")};
  cr_assert_not_null(lines.stream);
  cr_expect_not(lines_next(&lines, NULL));
  cr_expect_eq(lines.status, NQ_IO_ERROR);
  fclose(lines.stream);
}
