#include "cli/values.h"

#include "cli/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool is_number(const char *text, uint64_t *value) {
  nq_uint128 wide;
  if (nq_parse(text, &wide) != NQ_OK || wide.high)
    return false;
  *value = wide.low;
  return true;
}

bool is_pair(const char *text, const char *separator, uint64_t *first, uint64_t *second) {
  const char *middle = strstr(text, separator);
  return middle && middle - text < NQ_DIGITS &&
         is_number(phrase("%.*s", (int)(middle - text), text).text, first) &&
         is_number(middle + strlen(separator), second);
}

ExitCode read_number(Value value, uint64_t least, uint64_t most, uint64_t *number) {
  if (is_number(value.text, number) && *number >= least && *number <= most)
    return EXIT_DONE;
  return complain(EXIT_USAGE, "bad %s '%s': give a whole number from %" PRIu64 " to %" PRIu64,
                  value.option, value.text, least, most);
}

// A positive decimal, such as 90 or 1.5, and what follows it. Returns 0 for anything else.
static double leading_decimal(const char *text, const char **rest) {
  char *end = NULL;
  const double value = strtod(text, &end);
  *rest = end;
  return end == text + strspn(text, "0123456789.") && value < 1e15 ? value : 0;
}

ExitCode set_duration(Value value) {
  double *seconds = value.field;
  static const char units[] = "smhd";
  static const double scales[] = {1, 60, 3600, 86400};
  const char *rest = NULL;
  *seconds = leading_decimal(value.text, &rest);
  const char *unit = *rest ? strchr(units, *rest) : units;
  if (!(*seconds > 0) || !unit || strlen(rest) > 1)
    return complain(EXIT_USAGE, "bad %s '%s': give a time above 0, such as 90s, 30m, 1.5h or 2d",
                    value.option, value.text);
  *seconds *= scales[unit - units];
  return EXIT_DONE;
}

ExitCode set_percentage(Value value) {
  double *fraction = value.field;
  const char *rest = NULL;
  *fraction = leading_decimal(value.text, &rest) / 100;
  const bool zero = rest > value.text && rest == value.text + strspn(value.text, "0.");
  if ((*fraction > 0 || zero) && (!*rest || strcmp(rest, "%") == 0))
    return EXIT_DONE;
  return complain(EXIT_USAGE, "bad %s '%s': give a percentage, such as 5 or 2.5", value.option,
                  value.text);
}

ExitCode set_bytes(Value value) {
  uint64_t *bytes = value.field;
  static const char *const units[] = {"K", "KB", "KiB", "M", "MB", "MiB",
                                      "G", "GB", "GiB", "T", "TB", "TiB"};
  const char *rest = NULL;
  const double number = leading_decimal(value.text, &rest);
  for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
    const double size = number * (double)(UINT64_C(1024) << i / 3 * 10);
    if (strcasecmp(rest, units[i]) == 0 && size >= 1 && size < 0x1p63) {
      *bytes = (uint64_t)size;
      return EXIT_DONE;
    }
  }
  return complain(EXIT_USAGE, "bad %s '%s': give a size above 0, such as 512M or 16G", value.option,
                  value.text);
}
