# Installing, the tarball and the Debian package. docs/install.md is the guide.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

.PHONY: install uninstall dist deb

install: all
install uninstall:
	@BUILD='$(BUILD)' VERSION=$(VERSION) SONAME=$(NAV_SONAME) DESTDIR='$(DESTDIR)' \
	    BINDIR='$(BINDIR)' LIBDIR='$(LIBDIR)' INCLUDEDIR='$(INCLUDEDIR)' DATADIR='$(DATADIR)' \
	    .ci/release/install $@

dist:
	@.ci/release/tarball $(BUILD) $(VERSION)

deb: all | need-deb
	@+.ci/release/deb $(BUILD) $(VERSION)
