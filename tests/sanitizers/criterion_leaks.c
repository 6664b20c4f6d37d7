// Criterion's runner leaks the timeouts of tests. Suppressing its library would hide every leak,
// since it calls every test, so only the runner is excused: BXFI_MAP marks the workers.
#include <stdlib.h>

int __lsan_is_turned_off(void);

__attribute__((visibility("default"))) int __lsan_is_turned_off(void) {
  return getenv("BXFI_MAP") == NULL;
}
