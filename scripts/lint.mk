# The formatter, the linters and the strict warnings. `scripts/install-deps ci` installs the tools.

.PHONY: lint format format-check tidy shellcheck flake8 mypy strict source-objects

LINTED_C := $(shell find include src tests bench docs -name '*.[ch]' 2>/dev/null | sort)
SCRIPTS = $(shell grep -rlE '^\#!.*(/| )(ba)?sh$$' .ci scripts bench tests | sort)
PYTHON = $(shell find src bench tests -name '*.py' 2>/dev/null)
STRICT_WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
  -Wmissing-prototypes -Wformat=2 -Wcast-qual -Wvla -Wundef -Werror

lint: format-check shellcheck flake8 mypy tidy strict ## Run the formatter check, the linters and strict warnings

format: ## Format the C files in place
	@clang-format -i $(LINTED_C)

format-check:
	@clang-format --dry-run --Werror $(LINTED_C)

shellcheck:
	shellcheck $(SCRIPTS)

flake8:
	flake8 --max-line-length 100 --extend-ignore E203 $(PYTHON)

mypy:
	mypy --strict --cache-dir=$(BUILD)/mypy $(filter-out tests/%,$(PYTHON))

# A kernel is checked once for each instruction set, as it is compiled.
TIDY = clang-tidy --quiet $< -- $(OWN_CFLAGS) $(TEST_FLAGS) $(MPI_CFLAGS) -DBUILD_FLAGS='""' $1 \
  -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_BUDGET) 2>&1 | \
  { ! grep -v '^[0-9]* warnings\? generated'; }
TIDY_INPUTS := .clang-tidy $(filter %.h,$(LINTED_C))
tidy: $(patsubst $(BUILD)/obj/%.o,$(BUILD)/tidy/%.ok,$(call objects,$(filter %.c,$(LINTED_C))))

# The analyser takes nine tenths of the time, most of it in functions that use up its budget of
# paths, whatever that is. Criterion's macros branch so much that every test does.
ANALYSER_BUDGET := 50000
$(BUILD)/tidy/tests/%_test.ok: ANALYSER_BUDGET := 10000

$(BUILD)/tidy/%.ok: %.c $(TIDY_INPUTS)
	$(call SAY,TIDY)
	$(QUIET)$(call TIDY) && touch $@

define TIDY_KERNEL_RULE
$$(BUILD)/tidy/%.$1.ok: %.c $$(TIDY_INPUTS)
	$$(call SAY,TIDY)
	$$(QUIET)$$(call TIDY,-DSIMD_SET=$1 $$(FLAGS_$1)) && touch $$@
endef
$(foreach set,$(SETS),$(eval $(call TIDY_KERNEL_RULE,$(set))))

# These write no code. The optimiser's own warnings are errors in the build that .ci/run tests.
strict: strict-gcc strict-clang
strict-%: FORCE
	@$(MAKE) --no-print-directory CC=$* BUILD=$(BUILD)/$@ CFLAGS='-fsyntax-only -DNQ_INVARIANTS' \
	  WARNINGS='$(STRICT_WARNINGS)' source-objects

source-objects: $(call objects,$(filter src/%.c bench/%.c,$(LINTED_C)))
