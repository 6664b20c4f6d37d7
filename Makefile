# `make help` lists the targets and the variables.

VERSION := $(shell sed -n 's/^\#define NQ_VERSION "\(.*\)"/\1/p' include/nqueens.h)
SONAME := libnqueens.so.$(firstword $(subst ., ,$(VERSION)))

BUILD ?= build
CFLAGS ?= -O3 -g
PKG_CONFIG ?= pkg-config
MPICC ?= mpicc
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
N ?= 16

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: all run test bench clean help dependencies FORCE

# ---- Flags. CFLAGS and LDFLAGS are the user's, and come last.

package = $(shell $(PKG_CONFIG) $1 2>/dev/null)
WARNINGS := -Wall -Wextra
OWN_CFLAGS := -std=c11 -D_GNU_SOURCE -Iinclude -Isrc -fopenmp -pthread -fPIC -fvisibility=hidden \
  $(patsubst -I%,-isystem %,$(call package,--cflags hwloc zlib jansson))
COMPILE = $(CC) $(OWN_CFLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) -fopenmp -pthread $(CFLAGS) $(LDFLAGS)
# A folder of dependencies often holds GNU libiconv, whose header then hides the C library's.
ICONV_LIBS := $(if $(findstring libiconv_open,$(shell echo iconv_open | \
  $(CC) $(OWN_CFLAGS) $(CPPFLAGS) -include iconv.h -E - 2>/dev/null)),-liconv)
LIBRARY_LIBS := $(or $(call package,--libs hwloc zlib),-lhwloc -lz) $(ICONV_LIBS) -lm
COMMAND_LIBS := $(or $(call package,--libs jansson),-ljansson) $(LIBRARY_LIBS)

# A kernel is compiled once for each instruction set, and no other file gets a set's flags.
ARCHITECTURE := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null)))
SETS_x86_64 := avx2 avx512
SETS_aarch64 := neon
SETS := scalar $(SETS_$(ARCHITECTURE))
FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
FLAGS_avx512 := $(FLAGS_avx2) -mavx512f -mavx512bw -mavx512vl

# ---- Files

sources = $(sort $(wildcard $(foreach folder,$1,$(folder)/*.c $(folder)/*/*.c $(folder)/*/*/*.c)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %_kernel.c,$1)) \
  $(foreach set,$(SETS),$(patsubst %.c,$(BUILD)/obj/%.$(set).o,$(filter %_kernel.c,$1)))

ENGINE_SOURCES := $(call sources,src/base src/board src/simd src/engine)
LIBRARY_OBJECTS := $(call objects,$(ENGINE_SOURCES) $(call sources,src/text src/machine src/run src/evidence src/jobs src/api))
COMMAND_OBJECTS := $(call objects,$(filter-out src/cli/main.c,$(call sources,src/cli)))
PROGRAMS := $(BUILD)/nqueens

# Either family's wrapper shows its flags, so that CC builds the MPI program too.
MPI_FLAGS := $(shell $(MPICC) -show 2>/dev/null | cut -s -d' ' -f2-)
MPI_CFLAGS := $(patsubst -I%,-isystem %,$(filter -I% -D%,$(MPI_FLAGS)))
ifneq ($(and $(MPI_FLAGS),$(wildcard src/mpi/*.c)),)
PROGRAMS += $(BUILD)/nqueens-mpi
endif

# ---- Building

all: $(PROGRAMS) $(BUILD)/libnqueens.a $(BUILD)/libnqueens.so ## Build the programs and the libraries

dependencies:
	@CC='$(CC)' FLAGS='$(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS)' scripts/install-deps --check build

# Each is rewritten only when its flags change, which then rebuilds what depends on it.
$(BUILD)/flags: export USED = $(COMPILE) $(LDFLAGS) $(FLAGS_avx512)
$(BUILD)/mpi-flags: export USED = $(MPI_FLAGS)
$(BUILD)/flags $(BUILD)/mpi-flags: FORCE | dependencies
	@mkdir -p $(@D)
	@printf '%s\n' "$$USED" | cmp -s - $@ || printf '%s\n' "$$USED" > $@

SAY = @echo '  $1 $@'; mkdir -p $(@D)
QUIET := $(if $(V),,@)

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	$(call SAY,CC)
	$(QUIET)$(COMPILE) $(FILE_FLAGS) -c $< -o $@

define KERNEL_RULE
$$(BUILD)/obj/%.$1.o: %.c $$(BUILD)/flags
	$$(call SAY,CC)
	$$(QUIET)$$(COMPILE) -DSIMD_SET=$1 $$(FLAGS_$1) $$(KERNEL_FLAGS) -c $$< -o $$@
endef
$(foreach set,$(SETS),$(eval $(call KERNEL_RULE,$(set))))

$(BUILD)/obj/src/api/machine.o: FILE_FLAGS = -DBUILD_FLAGS='"$(subst ",,$(subst ',,$(CFLAGS)))"'
$(BUILD)/obj/src/mpi/%.o: FILE_FLAGS = $(MPI_CFLAGS)
$(call objects,$(call sources,src/mpi)): $(BUILD)/mpi-flags

$(BUILD)/nqueens: $(call objects,src/cli/main.c) $(COMMAND_OBJECTS) $(LIBRARY_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ $(COMMAND_LIBS) $(LDLIBS) -o $@

$(BUILD)/nqueens-mpi: $(call objects,$(call sources,src/mpi)) $(COMMAND_OBJECTS) $(LIBRARY_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(LINK) $^ $(COMMAND_LIBS) $(filter-out -I% -D%,$(MPI_FLAGS)) $(LDLIBS) -o $@

# One object with its inner names made local, so that they cannot clash with a program's own. That
# takes machine code, so link-time optimisation has to finish here.
FINISH_LTO = $(if $(filter -flto%,$(CFLAGS)),$(filter -flto% -O%,$(CFLAGS)) \
  $(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel))
$(BUILD)/libnqueens.a: $(LIBRARY_OBJECTS)
	$(call SAY,AR)
	$(QUIET)$(CC) -r -nostdlib $(FINISH_LTO) $^ -o $(BUILD)/obj/nqueens.o
	$(QUIET)$(OBJCOPY) --wildcard --keep-global-symbol='nq_*' $(BUILD)/obj/nqueens.o
	$(QUIET)rm -f $@ && $(AR) rcs $@ $(BUILD)/obj/nqueens.o

$(BUILD)/libnqueens.so: $(LIBRARY_OBJECTS)
	$(call SAY,LD)
	$(QUIET)$(LINK) -shared -Wl,-soname,$(SONAME) -Wl,--exclude-libs,ALL $^ $(LIBRARY_LIBS) \
	  $(LDLIBS) -o $@
	$(QUIET)ln -sf libnqueens.so $(BUILD)/$(SONAME)

# These two may install packages, so they build in a second make that sees what has arrived.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc))
SUBMAKE_FLAGS = --no-print-directory $(JOBS)

run: ## Count the solutions for N (default 16), installing what the build lacks
	@CC='$(CC)' FLAGS='$(CPPFLAGS) $(CFLAGS)' scripts/install-deps build >&2
	@$(MAKE) $(SUBMAKE_FLAGS) $(BUILD)/nqueens >&2
	@$(BUILD)/nqueens $(N)

test: ## Run the tests, installing what they lack
	@CC='$(CC)' FLAGS='$(CPPFLAGS) $(CFLAGS)' scripts/install-deps build test
	@$(MAKE) $(SUBMAKE_FLAGS) check

clean: ## Remove all that was built
	rm -rf $(BUILD)

help: ## Show this list
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1\t\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 18
	@echo
	@echo 'Variables: CC, CFLAGS, CPPFLAGS, LDFLAGS, MPICC, PREFIX, DESTDIR, BUILD, N;'
	@echo 'V=1 shows the commands, and INSTALL_DEPS=no forbids installing packages.'

include tests/tests.mk $(filter-out tests/tests.mk,$(wildcard tests/*.mk))
include bench/bench.mk $(wildcard scripts/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
