# libFuzzer. tests/fuzz/NAME.c is a target, NAME.dict its words, and NAME/ its seeds and past finds,
# which the tests replay. A new find is left in $(BUILD)/fuzz/.

FUZZ_SECONDS ?= 600
FUZZ_TARGETS := board bfile checkpoint

.PHONY: fuzz fuzzers $(FUZZ_TARGETS:%=fuzz-%)

fuzz: $(FUZZ_TARGETS:%=fuzz-%) ## Fuzz each reader for FUZZ_SECONDS; or one, as fuzz-board

# The readers never run a kernel, so instrumenting those would only slow the build.
fuzzers:
	@$(MAKE) $(SUBMAKE_FLAGS) CC=clang BUILD=$(BUILD)/fuzz KERNEL_FLAGS=-fno-sanitize=all \
	  CFLAGS='$(ADDRESS_CFLAGS) -fsanitize=fuzzer-no-link' $(FUZZ_TARGETS:%=$(BUILD)/fuzz/%-fuzzer)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(BUILD)/fuzz/$*-corpus
	$(BUILD)/fuzz/$*-fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=20 \
	  -dict=tests/fuzz/$*.dict -artifact_prefix=$(BUILD)/fuzz/$*- -print_final_stats=1 \
	  $(BUILD)/fuzz/$*-corpus tests/fuzz/$*

.SECONDARY: $(call objects,$(wildcard tests/fuzz/*.c))

$(BUILD)/%-fuzzer: $(BUILD)/obj/tests/fuzz/%.o $(LIBRARY_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(LINK) -fsanitize=fuzzer $^ $(LIBRARY_LIBS) $(LDLIBS) -o $@

$(BUILD)/drivers/replay_%: $(BUILD)/obj/tests/fuzz/%.o $(call objects,tests/fuzz/replay.c) \
  $(LIBRARY_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ $(LIBRARY_LIBS) $(LDLIBS) -o $@

check under-address: $(FUZZ_TARGETS:%=$(BUILD)/drivers/replay_%)
