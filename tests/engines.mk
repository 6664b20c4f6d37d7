# What the engines' tests need beyond Criterion.

.PHONY: check-slow

$(BUILD)/drivers/miscounter: DRIVER_FLAGS = \
  $(foreach name,bitmask dense sparse,-Wl,--wrap=$(name)_kernel_scalar)

SLOW_SOURCES := tests/slow/large_boards.c \
  $(addprefix tests/support/,engines.c kernel_checks.c memory_check.c)

$(BUILD)/slow/large_boards: $(call objects,$(SLOW_SOURCES) $(ENGINE_SOURCES))
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ -lm -o $@

check-slow: $(BUILD)/slow/large_boards ## Recount units of n = 24 to 28, which takes minutes
	$< $(SIZES)
