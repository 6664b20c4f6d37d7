# The tests. Criterion runs every tests/FOLDER/*_test.c; tests/drivers/ holds whole programs.

.PHONY: check

TEST_OBJECTS := $(call objects,$(sort $(wildcard tests/*/*_test.c tests/support/*.c)))
CRITERION_CFLAGS := $(patsubst -I%,-isystem %,$(call package,--cflags criterion))
CRITERION_LIBS := $(or $(call package,--libs criterion),-lcriterion)
TEST_FLAGS := -Itests $(CRITERION_CFLAGS) -DBUILD_DIR='"$(abspath $(BUILD))"' -DSOURCE_DIR='"$(CURDIR)"'

# Optimising the tests' own macros takes longer than running them.
TEST_OPTIMISATION := -O1
$(BUILD)/obj/tests/%.o: FILE_FLAGS = $(TEST_FLAGS) $(TEST_OPTIMISATION)

$(BUILD)/tests: $(TEST_OBJECTS) $(COMMAND_OBJECTS) $(LIBRARY_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ $(CRITERION_LIBS) $(COMMAND_LIBS) $(LDLIBS) -o $@

$(BUILD)/drivers/%: $(BUILD)/obj/tests/drivers/%.o $(COMMAND_OBJECTS) $(LIBRARY_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ $(DRIVER_FLAGS) $(COMMAND_LIBS) $(LDLIBS) -o $@

DRIVERS := $(patsubst tests/%.c,$(BUILD)/%,$(wildcard tests/drivers/*.c))
.SECONDARY: $(call objects,$(wildcard tests/drivers/*.c))

# Some tests build programs of their own.
check: export CC := $(CC)
check: all $(BUILD)/tests $(DRIVERS) ## Run the tests, or those in ONLY='suite/*', installing nothing
	$(BUILD)/tests $(if $(ONLY),--filter '$(ONLY)')

# Sends calls of each function NAME to a test's __wrap_NAME.
wrap = $(foreach name,$1,-Xlinker --wrap=$(name))
$(BUILD)/drivers/short_of_memory: DRIVER_FLAGS = \
  $(call wrap,malloc calloc aligned_alloc realloc free)
