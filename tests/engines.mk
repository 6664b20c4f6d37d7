# What the engines' tests need beyond Criterion.

.PHONY: check-slow check-webb known-answers

# The kernels that the miscounter and the emulators' witness stand in front of.
WRAPPED_KERNELS := bitmask dense products sums fragments matches

$(BUILD)/drivers/miscounter: DRIVER_FLAGS = $(call wrap,$(WRAPPED_KERNELS:%=%_kernel_scalar) add_products)

ENGINE_SUPPORT := tests/support/engines.c tests/support/plans.c tests/support/outside_sums.c

$(BUILD)/drivers/memory_meter: $(call objects,$(ENGINE_SUPPORT))
$(BUILD)/drivers/memory_meter: DRIVER_FLAGS = $(call wrap,malloc calloc aligned_alloc realloc free)

$(BUILD)/drivers/wide_sums: $(call objects,tests/support/engines.c tests/support/sequence_checks.c)
$(BUILD)/drivers/wide_sums: DRIVER_FLAGS = $(call wrap,bitmask_kernel_scalar pairing_kernel_scalar)

$(BUILD)/slow/%: $(BUILD)/obj/tests/slow/%.o $(call objects,$(ENGINE_SUPPORT) $(ENGINE_SOURCES))
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ -lm -o $@
.SECONDARY: $(call objects,$(wildcard tests/slow/*.c))

KNOWN_ANSWERS := src/engine/checkerboard/known/answers.def

known-answers: $(BUILD)/slow/known_answers ## Make the known answers again by the plain recount, which takes minutes
	$< < $(KNOWN_ANSWERS) > $(BUILD)/answers.def
	cmp -s $(BUILD)/answers.def $(KNOWN_ANSWERS) || cp $(BUILD)/answers.def $(KNOWN_ANSWERS)

SIZES ?= 24 27 28 30

check-slow: $(BUILD)/slow/large_boards $(BUILD)/slow/row_set_answers $(BUILD)/drivers/memory_meter ## Recount units of n = 24 to 30, which takes minutes
	$(BUILD)/slow/large_boards classes 18 19 20 21
	$(BUILD)/slow/large_boards chunks
	$(BUILD)/slow/row_set_answers
	$(BUILD)/slow/large_boards whole $(SIZES)
	$(BUILD)/slow/large_boards piece 30
	$(BUILD)/drivers/memory_meter 3 $(SIZES)
	$(BUILD)/drivers/memory_meter 2 $(SIZES)
	$(BUILD)/drivers/memory_meter 1 22 24 27

check-webb: $(BUILD)/slow/webb ## Hold a part of n = 26 against published sums, which takes an hour or more; it resumes
	$< $(BUILD)/webb-progress.txt
