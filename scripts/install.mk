# Installing, and the source archive. docs/building.md lists what goes where.

.PHONY: install uninstall dist

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
LDCONFIG ?= ldconfig

# The program writes its own manual page and completion. A cross-build cannot run it, and leaves
# those two out unless it is given a native nqueens or one under an emulator.
NATIVE_NQUEENS ?= $(if $(filter $(subst powerpc,ppc,$(ARCHITECTURE)),$(shell uname -m)),$(BUILD)/nqueens)

# A folder as one word of the shell. Not every shell expands the ~ of PREFIX=~/.local.
absolute = $(if $(filter ~%,$(firstword $1)),$(HOME)$(subst ^~,,^$1),$1)
staged = "$(DESTDIR)$(call absolute,$1)"
TO_BIN = $(call staged,$(BINDIR))
TO_LIB = $(call staged,$(LIBDIR))
TO_INCLUDE = $(call staged,$(INCLUDEDIR))
TO_CMAKE = $(call staged,$(LIBDIR)/cmake/nqueens)
TO_MAN = $(call staged,$(DATADIR)/man/man1)
TO_COMPLETION = $(call staged,$(DATADIR)/bash-completion/completions)
TO_SLURM = $(call staged,$(DATADIR)/nqueens/slurm)
TO_DOC = $(call staged,$(DATADIR)/doc/nqueens)

SHARED_FILE := libnqueens.so.$(VERSION)
SLURM_FILES = $(wildcard scripts/slurm/*)
DOC_FILES = $(wildcard README.md CHANGELOG.md docs/*.md docs/*/*.*)

# A relative folder would leave a pkg-config file that works from one place only.
CHECK_FOLDERS = $(foreach name,BINDIR LIBDIR INCLUDEDIR DATADIR,\
  $(if $(filter /% ~ ~/%,$(firstword $($(name)))),,\
    $(error bad folder '$($(name))': PREFIX and $(name) must begin with /)))

# The loader finds a library in the system's folders only through its cache.
REFRESH_LOADER = $(if $(DESTDIR),,@[ "$$(id -u)" != 0 ] || PATH=$$PATH:/sbin $(LDCONFIG) || \
  echo 'warning: the cache of shared libraries was not refreshed' >&2)

SPACE := $() $()
for_pkg_config = $(subst $(SPACE),\$(SPACE),$(call absolute,$1))
define PKG_CONFIG_FILE
prefix=$(call for_pkg_config,$(PREFIX))
libdir=$(call for_pkg_config,$(LIBDIR))
includedir=$(call for_pkg_config,$(INCLUDEDIR))

Name: nqueens
Description: Counts, lists and checks solutions of the n-queens problem
Version: $(VERSION)
Cflags: -I$${includedir}
Libs: -L$${libdir} -lnqueens
Libs.private: $(strip $(filter -L%,$(LDFLAGS)) $(LIBRARY_LIBS)) -fopenmp -pthread
endef

# The CMake package finds the header from its own place, so an installed tree may be moved.
CMAKE_FILES := nqueensConfig.cmake nqueensConfigVersion.cmake
FILL_IN = sed -e 's/@VERSION@/$(VERSION)/; s/@SONAME@/$(SONAME)/' \
  -e "s|@INCLUDEDIR@|$$(realpath -m --relative-to=$(TO_CMAKE) $(TO_INCLUDE) | sed 's/[&|]/\\&/g')|"

# This writes nothing to the build folder, so `sudo make install` leaves root no file there.
install: export PKG_CONFIG_TEXT = $(PKG_CONFIG_FILE)
install: all ## Install under PREFIX (default /usr/local), staged under DESTDIR
	$(strip $(CHECK_FOLDERS))
	umask 022 && mkdir -p $(TO_BIN) $(TO_LIB)/pkgconfig $(TO_CMAKE) $(TO_INCLUDE) $(TO_SLURM) \
	  $(foreach folder,$(sort $(dir $(DOC_FILES))),$(TO_DOC)/$(folder))
	install -m 755 $(PROGRAMS) $(TO_BIN)
	install -m 644 include/nqueens.h $(TO_INCLUDE)
	install -m 644 $(BUILD)/libnqueens.a $(TO_LIB)
	install -m 755 $(BUILD)/libnqueens.so $(TO_LIB)/$(SHARED_FILE)
	ln -sf $(SHARED_FILE) $(TO_LIB)/$(SONAME)
	ln -sf $(SONAME) $(TO_LIB)/libnqueens.so
	printf '%s\n' "$$PKG_CONFIG_TEXT" > $(TO_LIB)/pkgconfig/nqueens.pc
	for file in $(CMAKE_FILES); do $(FILL_IN) scripts/cmake/$$file.in > $(TO_CMAKE)/$$file || exit; done
	chmod 644 $(TO_LIB)/pkgconfig/nqueens.pc $(foreach file,$(CMAKE_FILES),$(TO_CMAKE)/$(file))
ifeq ($(NATIVE_NQUEENS),)
	@echo 'note: without NATIVE_NQUEENS, a cross-build installs no manual page or completion' >&2
else
	umask 022 && mkdir -p $(TO_MAN) $(TO_COMPLETION)
	$(NATIVE_NQUEENS) help man > $(TO_MAN)/nqueens.1
	$(NATIVE_NQUEENS) help completion > $(TO_COMPLETION)/nqueens
	chmod 644 $(TO_MAN)/nqueens.1 $(TO_COMPLETION)/nqueens
ifneq ($(filter %-mpi,$(PROGRAMS)),)
	ln -sf nqueens.1 $(TO_MAN)/nqueens-mpi.1
	ln -sf nqueens $(TO_COMPLETION)/nqueens-mpi
endif
endif
	for file in $(SLURM_FILES); do \
	  install -m "$$([ -x $$file ] && echo 755 || echo 644)" $$file $(TO_SLURM) || exit; done
	for file in $(DOC_FILES); do install -m 644 $$file $(TO_DOC)/$$file || exit; done
	$(REFRESH_LOADER)

uninstall: ## Remove what install wrote, given the same PREFIX and DESTDIR
	$(strip $(CHECK_FOLDERS))
	rm -f $(foreach name,nqueens nqueens-mpi,$(TO_BIN)/$(name) $(TO_MAN)/$(name).1 \
	  $(TO_COMPLETION)/$(name)) $(TO_INCLUDE)/nqueens.h
	rm -f $(foreach name,libnqueens.a libnqueens.so $(SONAME) $(SHARED_FILE) pkgconfig/nqueens.pc,\
	  $(TO_LIB)/$(name))
	rm -f $(foreach file,$(CMAKE_FILES),$(TO_CMAKE)/$(file)) \
	  $(foreach file,$(notdir $(SLURM_FILES)),$(TO_SLURM)/$(file))
	for file in $(DOC_FILES); do rm -f $(TO_DOC)/$$file || exit; done
	for folder in $(call staged,$(DATADIR)/nqueens) $(TO_DOC) $(TO_CMAKE); do \
	  [ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done
	$(REFRESH_LOADER)

ARCHIVE ?= nqueens-$(VERSION).tar.gz
DIST_FILES = $(wildcard Makefile README.md CHANGELOG.md pyproject.toml LICENSE* .ci .clang-format .clang-tidy \
  .gitignore bench docs include scripts src tests)

dist: ## Write the source archive, nqueens-VERSION.tar.gz
	tar --create --gzip --file '$(ARCHIVE)' --sort=name --owner=0 --group=0 --numeric-owner \
	  --mode=go=rX --exclude=__pycache__ --exclude-backups --transform 's,^,nqueens-$(VERSION)/,S' \
	  $(DIST_FILES)
