# What the engines' tests need beyond Criterion.

.PHONY: check-slow

$(BUILD)/drivers/miscounter: DRIVER_FLAGS = \
  $(foreach name,bitmask dense,-Wl,--wrap=$(name)_kernel_scalar)

$(BUILD)/drivers/memory_meter: $(call objects,tests/support/engines.c tests/support/plans.c)
$(BUILD)/drivers/memory_meter: DRIVER_FLAGS = $(call wrap,malloc calloc aligned_alloc realloc free)

SLOW_SOURCES := tests/slow/large_boards.c \
  $(addprefix tests/support/,engines.c kernel_checks.c plans.c)

$(BUILD)/slow/large_boards: $(call objects,$(SLOW_SOURCES) $(ENGINE_SOURCES))
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ -lm -o $@

check-slow: $(BUILD)/slow/large_boards ## Recount units of n = 24 to 28, which takes minutes
	$< $(SIZES)
