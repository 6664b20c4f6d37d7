# What the engines' tests need beyond Criterion.

.PHONY: check-slow

# The kernels that the miscounter and the emulators' witness stand in front of.
WRAPPED_KERNELS := bitmask matrix cover dense products sums pieces matches

$(BUILD)/drivers/miscounter: DRIVER_FLAGS = $(call wrap,$(WRAPPED_KERNELS:%=%_kernel_scalar))

ENGINE_SUPPORT := tests/support/engines.c tests/support/plans.c

$(BUILD)/drivers/memory_meter: $(call objects,$(ENGINE_SUPPORT))
$(BUILD)/drivers/memory_meter: DRIVER_FLAGS = $(call wrap,malloc calloc aligned_alloc realloc free)

$(BUILD)/slow/large_boards: \
  $(call objects,tests/slow/large_boards.c $(ENGINE_SUPPORT) $(ENGINE_SOURCES))
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ -lm -o $@

SIZES ?= 24 27 28 30

check-slow: $(BUILD)/slow/large_boards $(BUILD)/drivers/memory_meter ## Recount units of n = 24 to 30, which takes minutes
	$(BUILD)/slow/large_boards classes 18 19 20 21
	$(BUILD)/slow/large_boards units $(SIZES)
	$(BUILD)/slow/large_boards whole $(SIZES)
	$(BUILD)/drivers/memory_meter 2 $(SIZES)
	$(BUILD)/drivers/memory_meter 1 22 24 27
