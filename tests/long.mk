# The calls that tests/drivers/faulty_system.c stands between.

FAULTY_CALLS := clock_gettime fdatasync flock reducer_add renameat2 write
$(BUILD)/drivers/faulty_system: DRIVER_FLAGS = $(FAULTY_CALLS:%=-Wl,--wrap=%)
