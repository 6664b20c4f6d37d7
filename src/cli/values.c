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
  if (!middle || middle - text >= NQ_DIGITS)
    return false;
  char left[NQ_DIGITS];
  snprintf(left, sizeof left, "%.*s", (int)(middle - text), text);
  return is_number(left, first) && is_number(middle + strlen(separator), second);
}

ExitCode read_number(const char *what, const char *text, uint64_t least, uint64_t most,
                     uint64_t *value) {
  if (is_number(text, value) && *value >= least && *value <= most)
    return EXIT_DONE;
  return complain(EXIT_USAGE, "bad %s '%s': give a whole number from %" PRIu64 " to %" PRIu64, what,
                  text, least, most);
}

// A positive decimal, such as 90 or 1.5, and what follows it. Returns 0 for anything else.
static double leading_decimal(const char *text, const char **rest) {
  char *end = NULL;
  const double value = strtod(text, &end);
  *rest = end;
  return end == text + strspn(text, "0123456789.") && value < 1e15 ? value : 0;
}

ExitCode read_duration(const char *what, const char *text, double *seconds) {
  static const char units[] = "smhd";
  static const double scales[] = {1, 60, 3600, 86400};
  const char *rest = NULL;
  *seconds = leading_decimal(text, &rest);
  const char *unit = *rest ? strchr(units, *rest) : units;
  if (!(*seconds > 0) || !unit || strlen(rest) > 1)
    return complain(EXIT_USAGE, "bad %s '%s': give a time above 0, such as 90s, 30m, 1.5h or 2d",
                    what, text);
  *seconds *= scales[unit - units];
  return EXIT_DONE;
}

ExitCode read_percentage(const char *what, const char *text, double *fraction) {
  const char *rest = NULL;
  *fraction = leading_decimal(text, &rest) / 100;
  const bool zero = rest > text && rest == text + strspn(text, "0.");
  if ((*fraction > 0 || zero) && (!*rest || strcmp(rest, "%") == 0))
    return EXIT_DONE;
  return complain(EXIT_USAGE, "bad %s '%s': give a percentage, such as 5 or 2.5", what, text);
}

ExitCode read_bytes(const char *what, const char *text, uint64_t *bytes) {
  static const char *const units[] = {"K", "KB", "KiB", "M", "MB", "MiB",
                                      "G", "GB", "GiB", "T", "TB", "TiB"};
  const char *rest = NULL;
  const double number = leading_decimal(text, &rest);
  for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
    const double size = number * (double)(UINT64_C(1024) << i / 3 * 10);
    if (strcasecmp(rest, units[i]) == 0 && size >= 1 && size < 0x1p63) {
      *bytes = (uint64_t)size;
      return EXIT_DONE;
    }
  }
  return complain(EXIT_USAGE, "bad %s '%s': give a size above 0, such as 512M or 16G", what, text);
}

ExitCode read_choice(const char *what, const char *text, const char *const *choices, int *index) {
  char offered[512] = "";
  for (*index = 0; choices[*index]; ++*index) {
    if (strcasecmp(text, choices[*index]) == 0)
      return EXIT_DONE;
    size_t used = strlen(offered);
    snprintf(offered + used, sizeof offered - used, "%s%s", used ? ", " : "", choices[*index]);
  }
  return complain(EXIT_USAGE, "bad %s '%s': choose from %s", what, text, offered);
}
