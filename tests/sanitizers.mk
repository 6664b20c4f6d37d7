# The tests under clang's sanitizers, each in a build of its own. Each run ends with planted faults,
# which show that it can fail.

.PHONY: sanitize sanitize-address sanitize-thread under-address under-thread

SANITIZED_CFLAGS := -O1 -gline-tables-only -fno-omit-frame-pointer -fno-sanitize-recover=all \
  -DNQ_INVARIANTS
ADDRESS_CFLAGS := $(SANITIZED_CFLAGS) -fsanitize=address,undefined
WATCH := $(CURDIR)/tests/sanitizers/watch

sanitize: sanitize-address sanitize-thread ## Run the tests under ASan and UBSan, and the pool under TSan

sanitize-address:
	@$(MAKE) $(SUBMAKE_FLAGS) CC=clang BUILD=$(BUILD)/address CFLAGS='$(ADDRESS_CFLAGS)' under-address

sanitize-thread:
	@$(MAKE) $(SUBMAKE_FLAGS) CC=clang BUILD=$(BUILD)/thread \
	  CFLAGS='$(SANITIZED_CFLAGS) -fsanitize=thread' under-thread

# These link programs to the installed library, which would need the sanitizers' runtime.
UNSANITIZED := install/* header/* examples/* python/*
# Here every test has the assertions.
UNSANITIZED += invariants/*
# These only test scripts.
UNSANITIZED += install_deps/*
# These repeat, on larger boards, what other tests of long runs do.
UNSANITIZED += merge/a_thousand* checkpoint/*real_team* mpi/*checkerboard_job* mpi/*rank_0_is_killed
# These spend their time in loops that quicker tests run too.
UNSANITIZED += count/both_engines* orbits/each_weighs* constrained/queens_in_the_last_rows* \
  verify/a_self_published* checks/the_estimate_passes* solve/ten_million* mpi/three_ranks_finish*

ifneq ($(filter under-address,$(MAKECMDGOALS)),)
# With these checks one unrolled kernel takes over a minute to compile. ASan covers its pointers.
KERNEL_FLAGS := -fno-sanitize=pointer-overflow,null,object-size,alignment \
  -fno-sanitize-address-use-after-scope
TEST_OPTIMISATION := -O0
$(BUILD)/nqueens-mpi: $(call objects,tests/sanitizers/mpi_leaks.c)
$(BUILD)/tests $(BUILD)/planted: $(call objects,tests/sanitizers/criterion_leaks.c)
endif

$(BUILD)/planted: $(call objects,tests/sanitizers/planted.c) $(LIBRARY_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ $(CRITERION_LIBS) $(LIBRARY_LIBS) $(LDLIBS) -o $@

catch = @$(WATCH) --catch '$1' $(BUILD)/planted --filter planted/$2

under-address: all $(BUILD)/tests $(DRIVERS) $(BUILD)/planted
	$(WATCH) $(BUILD)/tests --filter '$(or $(ONLY),!($(subst $() ,|,$(strip $(UNSANITIZED)))))'
	$(call catch,heap-buffer-overflow,overflow)
	$(call catch,heap-buffer-overflow,in_an_ignored_child)
	$(call catch,signed integer overflow,undefined)
	$(call catch,Assertion,broken_invariant)
	$(call catch,detected memory leaks,leak)

$(BUILD)/races: $(call objects,tests/sanitizers/races.c) $(LIBRARY_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ $(call wrap,reducer_add pthread_mutex_lock pthread_mutex_unlock) \
	  $(LIBRARY_LIBS) $(LDLIBS) -o $@

under-thread: $(BUILD)/races
	cd $(BUILD) && $(WATCH) ./races
	@cd $(BUILD) && $(WATCH) --catch 'data race' ./races reducer
	@cd $(BUILD) && $(WATCH) --catch 'data race' ./races locks
