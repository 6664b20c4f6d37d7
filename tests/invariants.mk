# The command and the self-test with the assertions of src/base/error.h live.
# Only the files that have one are compiled again, and with less optimisation, which is quick.

ASSERTING_SOURCES := $(shell grep -rl --include='*.c' INVARIANT src)
ASSERTING_OBJECTS := $(call objects,$(ASSERTING_SOURCES))
ASSERTING := $(BUILD)/obj/asserting
COMPILE_ASSERTING = $(COMPILE) -O1 -g0 -DNQ_INVARIANTS

$(ASSERTING)/%.o: %.c $(BUILD)/flags
	$(call SAY,CC)
	$(QUIET)$(COMPILE_ASSERTING) -c $< -o $@

define ASSERTING_KERNEL_RULE
$$(ASSERTING)/%.$1.o: %.c $$(BUILD)/flags
	$$(call SAY,CC)
	$$(QUIET)$$(COMPILE_ASSERTING) -DSIMD_SET=$1 $$(FLAGS_$1) -c $$< -o $$@
endef
$(foreach set,$(SETS),$(eval $(call ASSERTING_KERNEL_RULE,$(set))))

$(BUILD)/drivers/asserting: $(call objects,src/cli/main.c)
$(BUILD)/drivers/asserting_self_tester: $(call objects,tests/drivers/self_tester.c)
$(BUILD)/drivers/asserting $(BUILD)/drivers/asserting_self_tester: \
  $(ASSERTING_OBJECTS:$(BUILD)/obj/%=$(ASSERTING)/%) \
  $(filter-out $(ASSERTING_OBJECTS),$(COMMAND_OBJECTS) $(LIBRARY_OBJECTS))
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ $(COMMAND_LIBS) $(LDLIBS) -o $@

check: $(BUILD)/drivers/asserting $(BUILD)/drivers/asserting_self_tester
