// Structs of other lengths, as programs built against other releases pass them.
#include "nqueens.h"

#include <criterion/criterion.h>
#include <string.h>

Test(sized, a_shorter_struct_is_neither_read_nor_written_past_its_end) {
  const nq_options options = {.size = offsetof(nq_options, board), .n = 8, .threads = -1};
  nq_result result = {.size = offsetof(nq_result, subtotal), .subtotal = {7, 7}};
  cr_assert_eq(nq_count(&options, &result, NULL), NQ_OK);
  cr_expect_eq(result.values[0].low, 92);
  cr_expect_eq(result.size, offsetof(nq_result, subtotal));
  cr_expect(result.subtotal.low == 7 && result.units == 0);
}

Test(sized, a_longer_struct_is_refused_only_if_it_asks_for_something_new) {
  struct {
    nq_options known;
    uint64_t later;
  } options = {{.size = sizeof options, .n = 8}, 0};
  struct {
    nq_result known;
    uint64_t later;
  } result = {{.size = sizeof result}, 7};
  cr_assert_eq(nq_count(&options.known, &result.known, NULL), NQ_OK);
  cr_expect(result.known.values[0].low == 92 && result.later == 0);
  options.later = 1;
  cr_expect_eq(nq_count(&options.known, &result.known, NULL), NQ_INVALID);
}

Test(sized, a_struct_without_its_size_is_refused) {
  nq_error error;
  nq_result result = NQ_INIT(nq_result);
  cr_expect_eq(nq_count(&(nq_options){.n = 8}, &result, &error), NQ_INVALID);
  cr_expect_not_null(strstr(error.message, "NQ_INIT"));
  cr_expect_eq(nq_count(&(nq_options)NQ_INIT(nq_options), &(nq_result){0}, NULL), NQ_INVALID);
  cr_expect_eq(nq_count(NULL, &result, NULL), NQ_INVALID);
}
