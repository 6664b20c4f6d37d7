# Runs the kernels that an x86-64 build machine may lack: NEON under qemu, and AVX-512 through
# SIMDe. `scripts/install-deps ci` installs the tools.

.PHONY: check-emulated check-neon check-avx512 check-old-cpu

ARM_CC ?= aarch64-linux-gnu-gcc
EMULATED := $(BUILD)/obj/emulated
EMULATED_SOURCES := $(ENGINE_SOURCES) $(wildcard tests/emulation/*.c) tests/support/engines.c \
  tests/support/plans.c tests/support/kernel_checks.c tests/support/sequence_checks.c \
  tests/support/ring_checks.c
EMULATED_KERNELS := $(filter %_kernel.c,$(EMULATED_SOURCES))

# See tests/emulation/witness.h.
witnessed = $(foreach set,$1,$(call wrap,$(WRAPPED_KERNELS:%=%_kernel_$(set))))

check-emulated: check-neon check-avx512 check-old-cpu ## Test NEON, AVX-512 and an old CPU, in emulation

# ---- NEON. CFLAGS are for this machine's compiler, so they stay out.

ARM_COMPILE = $(ARM_CC) -std=c11 -D_GNU_SOURCE -Iinclude -Isrc -Itests -DNQ_INVARIANTS \
  $(WARNINGS) -Werror -MMD -MP
ARM_OBJECTS := $(patsubst %.c,$(EMULATED)/arm/%.o,$(filter-out %_kernel.c,$(EMULATED_SOURCES))) \
  $(foreach set,scalar neon,$(EMULATED_KERNELS:%.c=$(EMULATED)/arm/%.$(set).o))

$(EMULATED)/arm/%.o: %.c
	$(call SAY,CC)
	$(QUIET)$(ARM_COMPILE) -O2 -c $< -o $@

$(EMULATED)/arm/%.scalar.o: %.c
	$(call SAY,CC)
	$(QUIET)$(ARM_COMPILE) -O1 -DSIMD_SET=scalar -c $< -o $@

$(EMULATED)/arm/%.neon.o: %.c
	$(call SAY,CC)
	$(QUIET)$(ARM_COMPILE) -O3 -DSIMD_SET=neon -c $< -o $@

$(BUILD)/emulated/neon: $(ARM_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(ARM_CC) -static $^ $(call witnessed,scalar neon) -lm -o $@

check-neon: $(BUILD)/emulated/neon
	qemu-aarch64 $< neon

# ---- AVX-512. The ordinary objects, with that set's compiled again without its flags.

$(EMULATED)/simde/%.avx512.o: %.c $(BUILD)/flags
	$(call SAY,CC)
	$(QUIET)$(COMPILE) -O1 -g0 -Itests -Wno-psabi -Wno-error -DNQ_INVARIANTS -DSIMD_SET=avx512 \
	  -DSIMD_EMULATED='"emulation/avx512_by_simde.h"' -c $< -o $@

$(BUILD)/emulated/avx512: $(filter-out %.avx512.o,$(call objects,$(EMULATED_SOURCES))) \
  $(EMULATED_KERNELS:%.c=$(EMULATED)/simde/%.avx512.o)
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ $(call witnessed,$(SETS)) -lm -o $@

check-avx512: $(BUILD)/emulated/avx512
	$< avx512

check-old-cpu: $(BUILD)/nqueens
	tests/emulation/old-cpu $<
