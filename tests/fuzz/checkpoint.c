// Fuzzes the checkpoint reader, through nq_merge. A fuzzer cannot guess a CRC, so a line that ends
// with " @" is given its right one in the mark's place; other lines stay as they are.
#include "fuzz/fuzz.h"

#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

// Planning a larger board takes so long that the fuzzer would do little else.
enum { LARGEST_N = 12 };

int accepted_inputs;

static bool names_a_large_board(const uint8_t *bytes, size_t length) {
  for (size_t at = 0; at + 3 < length; at++) {
    if (memcmp(bytes + at, " n=", 3) != 0)
      continue;
    int n = 0;
    for (at += 3; at < length && bytes[at] >= '0' && bytes[at] <= '9' && n <= NQ_MAX_N; at++)
      n = 10 * n + bytes[at] - '0';
    if (n > LARGEST_N && n <= NQ_MAX_N)
      return true;
  }
  return false;
}

static void write_sealed(const uint8_t *bytes, size_t length, FILE *file) {
  static const char magic[] = "nqueens-"; // of a count or of an audit
  uLong header_crc = 0;
  for (size_t at = 0, end = 0; at < length; at = end + 1) {
    for (end = at; end < length && bytes[end] != '\n';)
      end++;
    const bool marked = end - at >= 2 && memcmp(bytes + end - 2, " @", 2) == 0;
    const size_t body = end - at - (marked ? 2 : 0);
    const bool is_header = body >= strlen(magic) && memcmp(bytes + at, magic, strlen(magic)) == 0;
    const uLong crc = crc32(is_header ? 0 : header_crc, bytes + at, (uInt)body);
    header_crc = is_header ? crc : header_crc;
    fwrite(bytes + at, 1, body, file);
    if (marked)
      fprintf(file, " %08lx", crc);
    if (end < length)
      fputc('\n', file);
  }
}

static void take_warning(const char *message, void *context) {
  (void)context;
  require_one_line(message);
}

static nq_status merge(const char *path, size_t times, nq_result *result, nq_summary *summary) {
  uint64_t hosts_units = 0;
  const nq_evidence evidence = {.files = (const char *const[]){path, path}, .file_count = times};
  const nq_options options = {.on_warning = take_warning};
  nq_error error = {""};
  const nq_status status = nq_merge(&evidence, &options, result, summary, &error);
  if (status)
    require_one_line(error.message);
  for (size_t i = 0; i < summary->host_count; i++) {
    require_one_line(summary->hosts[i].host);
    REQUIRE(summary->hosts[i].core_seconds >= 0);
    hosts_units += summary->hosts[i].units;
  }
  REQUIRE(result->complete ? status == NQ_OK || status == NQ_MISMATCH : status != NQ_OK);
  if (result->complete || status == NQ_INCOMPLETE) {
    REQUIRE(hosts_units == result->units_done && result->units_done <= result->units);
    const bool has_question = result->unit_version != 0; // an empty file has none
    REQUIRE(result->complete == (has_question && result->units_done == result->units));
  } else {
    REQUIRE(status == NQ_INVALID || status == NQ_MISMATCH);
  }
  return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  if (names_a_large_board(bytes, length))
    return 0;
  FILE *file = fdopen(memfd_create("checkpoint", MFD_CLOEXEC), "w");
  REQUIRE(file);
  write_sealed(bytes, length, file);
  REQUIRE(fflush(file) == 0);
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));

  // Naming a file twice must change nothing.
  nq_result once = NQ_INIT(nq_result), twice = NQ_INIT(nq_result);
  nq_summary first = NQ_INIT(nq_summary), second = NQ_INIT(nq_summary);
  REQUIRE(merge(path, 1, &once, &first) == merge(path, 2, &twice, &second));
  REQUIRE(memcmp(once.values, twice.values, sizeof once.values) == 0);
  REQUIRE(strcmp(first.digest, second.digest) == 0);
  nq_release_summary(&first);
  nq_release_summary(&second);
  accepted_inputs += once.complete != 0;
  fclose(file);
  return 0;
}
