# The calls that tests/drivers/faulty_cpu.c stands between.

$(BUILD)/drivers/faulty_cpu: DRIVER_FLAGS = $(call wrap,pool_run sched_setaffinity gethostname)
