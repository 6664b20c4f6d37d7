# The benchmarks. Each bench/NAME.c is a program, linked with the library's own objects.

BENCH_SOURCES := $(wildcard bench/*.c)
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(BENCH_SOURCES))
.SECONDARY: $(call objects,$(BENCH_SOURCES))

$(BUILD)/bench/%: $(BUILD)/obj/bench/%.o $(LIBRARY_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ $(LIBRARY_LIBS) $(LDLIBS) -o $@

.PHONY: bench-programs
bench-programs: $(BENCH_PROGRAMS)

bench: $(BUILD)/nqueens bench-programs ## Time the engines and kernels side by side, then the phases
	@bench/engines $(BUILD)/nqueens
	@echo
	@$(BUILD)/bench/phases 20

.PHONY: bench-long-runs
bench-long-runs: $(BUILD)/nqueens $(BUILD)/bench/fake_checkpoint ## Measure merging, a checkpoint's cost and how even shards are
	@bench/long-runs $(BUILD)

.PHONY: bench-cache
bench-cache: $(BUILD)/bench/units ## Simulate a full socket's caches with valgrind, and count the misses
	@bench/cache $(BUILD)

.PHONY: chart
chart: ## Draw the README's chart from the figures in bench/speed-chart.csv
	python3 bench/speed_chart.py bench/speed-chart.csv docs/images/speed.svg
