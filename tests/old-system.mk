# The oldest tools that docs/building.md promises to build with.

.PHONY: check-old-system

OLD_TOOLS ?= $(BUILD)/old-tools

check-old-system: ## Build with gcc 8, glibc 2.28 and hwloc 2.0, fetched by micromamba, and count
	tests/old-system $(OLD_TOOLS) $(BUILD)/old-system
