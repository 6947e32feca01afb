# More builds, each of which differs from the usual one in several ways at once.

VARIANTS := $(BUILD)/variants
ARM_ROOT := $(abspath $(VARIANTS)/arm64-libraries)
ARM_LIBDIR := $(ARM_ROOT)/usr/lib/aarch64-linux-gnu
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZED_CFLAGS := -O1 -gline-tables-only $(SANITIZERS)

WITH_SANITIZERS = --no-print-directory BUILD=$(VARIANTS)/clang-O1-sanitized CC=$(CLANG) \
                  CFLAGS='$(SANITIZED_CFLAGS)' ALWAYS_COVERED=yes

.PHONY: sanitize same-bits variant-sanitized variant-unoptimised variant-arm

variant-sanitized: | need-fuzz
	$(MAKE) $(WITH_SANITIZERS) $(VARIANTS)/clang-O1-sanitized/wayproof

variant-unoptimised: | need-fuzz
	$(MAKE) --no-print-directory BUILD=$(VARIANTS)/clang-O0 CC=$(CLANG) CFLAGS=-O0 \
	    $(VARIANTS)/clang-O0/wayproof

$(ARM_ROOT)/complete: .ci/packages.txt | need-same-bits
	.ci/arm64-libraries $(@D)
	touch $@

# With the old tags, the rpath also serves the libraries that ICU needs in turn.
variant-arm: $(ARM_ROOT)/complete
	PKG_CONFIG_SYSROOT_DIR=$(ARM_ROOT) PKG_CONFIG_LIBDIR=$(ARM_LIBDIR)/pkgconfig \
	$(MAKE) --no-print-directory BUILD=$(VARIANTS)/gcc-O3-aarch64 CC=aarch64-linux-gnu-gcc \
	    CFLAGS=-O3 CPPFLAGS='-isystem $(ARM_ROOT)/usr/include -isystem $(ARM_ROOT)/usr/include/aarch64-linux-gnu' \
	    LDFLAGS='-L$(ARM_LIBDIR) -Wl,--disable-new-dtags,-rpath,$(ARM_LIBDIR):$(ARM_ROOT)/lib/aarch64-linux-gnu' \
	    $(VARIANTS)/gcc-O3-aarch64/wayproof

same-bits: $(BUILD)/wayproof variant-arm variant-sanitized variant-unoptimised
	@tests/same-bits $(BUILD)/wayproof $(VARIANTS)/clang-O0/wayproof \
	    $(VARIANTS)/clang-O1-sanitized/wayproof \
	    'qemu-aarch64 -L /usr/aarch64-linux-gnu $(VARIANTS)/gcc-O3-aarch64/wayproof'

# A sanitizer's usual exit status is 1, which a test may be expecting of the program. The suite runs
# under the sanitizers, and with assertions, in same-bits.
sanitize: export ASAN_OPTIONS = exitcode=99
sanitize: export UBSAN_OPTIONS = exitcode=99:print_stacktrace=1
sanitize: variant-sanitized
	$(MAKE) $(WITH_SANITIZERS) unit-test parser-test

# Debian 13's default compiler builds every program, runs the suite and fuzzes.
.PHONY: clang-19
clang-19: | need-clang-19
	$(MAKE) --no-print-directory BUILD=$(VARIANTS)/clang-19 CC=clang-19 CLANG=clang-19 \
	    CFLAGS=-O1 FUZZ_CFLAGS=-O1 DISPLAY= WAYLAND_DISPLAY= demo
