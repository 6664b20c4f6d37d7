# The calls that tests/drivers/faulty_system.c stands between.

FAULTY_CALLS := clock_gettime dealer_take fcntl fdatasync fdopen flock linkat openat reducer_add \
  reducer_advance renameat2 write
$(BUILD)/drivers/faulty_system: DRIVER_FLAGS = $(FAULTY_CALLS:%=-Wl,--wrap=%)
