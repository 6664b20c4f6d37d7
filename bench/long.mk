# What long runs cost.

.PHONY: bench-long-runs
bench-long-runs: $(BUILD)/nqueens $(BUILD)/bench/fake_checkpoint ## Measure merging, a checkpoint's cost and how even shards are
	@bench/long-runs $(BUILD)
