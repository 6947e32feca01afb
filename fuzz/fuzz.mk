# wayproof-fuzz. Only libnav is worth coverage, so only it is compiled again, by clang; the rest is
# the ordinary build, linked with libFuzzer.

CLANG ?= clang
FUZZ_CFLAGS ?= -O2 -g
# Each system has its own layout under the resource folder, and -print-runtime-dir can name a
# folder that does not exist.
LIBFUZZER = $(firstword $(shell find "$$($(CLANG) -print-resource-dir)/lib/" \
                -name "libclang_rt.fuzzer_no_main-$$(uname -m).a" -o \
                -path "*/$$(uname -m)-*/libclang_rt.fuzzer_no_main.a"))

# Tracing comparisons would cost two runs in three, and a world has no magic numbers to find.
COVERAGE := -fsanitize-coverage=inline-8bit-counters,pc-table

CASE_SOURCES := $(call sources,fuzz/case)
COVERED_NAV := $(patsubst %.c,$(BUILD)/covered/%.o,$(NAV_SOURCES))

# A build by clang with sanitizers can have the counters in every program, and compile libnav once.
ifdef ALWAYS_COVERED
COVERED_NAV := $(call objects,$(NAV_SOURCES))
$(COVERED_NAV): COMPILE_FLAGS += $(COVERAGE) -DNAV_ASSERTIONS
endif

FUZZER_PARTS := $(call objects,$(call sources,fuzz/campaign) $(CASE_SOURCES)) \
                $(BUILD)/libcore.a $(COVERED_NAV)
LINK_FUZZER = $(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBFUZZER) $(LDLIBS) -lstdc++ -pthread -o $@

$(BUILD)/covered/%.o: %.c | need-build need-fuzz
	@mkdir -p $(@D)
	$(CLANG) $(COMPILE_FLAGS) $(FUZZ_CFLAGS) $(COVERAGE) -DNAV_ASSERTIONS -MMD -MP -c $< -o $@

$(BUILD)/wayproof-fuzz: $(FUZZER_PARTS)
	$(LINK_FUZZER)

HAS_FUZZER := $(shell CLANG='$(CLANG)' .ci/packages check fuzz 2>/dev/null && echo yes)
all: $(if $(HAS_FUZZER)$(call will_install,fuzz),$(BUILD)/wayproof-fuzz)

# ---- The demo, the table of planted faults, and the corpus ----

.PHONY: demo planted-faults corpus
demo: all $(BUILD)/wayproof-fuzz
	@fuzz/demo $(BUILD)

# The same programs, with faults that the environment switches on: in a search that takes the place
# of sim/oracle/sliced_search.c, and in wrappers round libnav.
FAULTS := $(call objects,tests/fuzz/faulty_search.c tests/fuzz/faulty_nav.c)
WRAPPERS = $(shell sed -n 's/^WRAPPED(\(.*\));/-Wl,--wrap=\1/p' tests/fuzz/faulty_nav.c)

$(BUILD)/tests/fuzz/faulty-fuzz: $(FAULTS) $(FUZZER_PARTS)
	@mkdir -p $(@D)
	$(LINK_FUZZER) $(WRAPPERS)

$(BUILD)/tests/fuzz/faulty-wayproof: $(FAULTS) $(call objects,sim/cli/main.c) $(ARCHIVES)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) $(WRAPPERS) -o $@

planted-faults: $(BUILD)/wayproof-fuzz $(BUILD)/tests/fuzz/faulty-fuzz
	@fuzz/planted-faults $(BUILD)

corpus: $(BUILD)/wayproof-fuzz
	@fuzz/renew-corpus $(BUILD)

# ---- Tests ----

.PHONY: campaign-test finding-test
finding-test: $(BUILD)/wayproof $(BUILD)/tests/fuzz/faulty-fuzz $(BUILD)/tests/fuzz/faulty-wayproof
	@tests/fuzz/every-finding $(BUILD)

campaign-test: $(BUILD)/wayproof $(BUILD)/wayproof-fuzz $(BUILD)/tests/fuzz/faulty-fuzz
	@tests/fuzz/campaigns $(BUILD)

test: campaign-test finding-test
$(TEST_RUNS): $(BUILD)/wayproof-fuzz

$(BUILD)/tests/fuzz/case_test: $(call objects,tests/fuzz/case_test.c) $(BUILD)/libcase.a \
                               $(BUILD)/libtest.a $(CHECKED_ARCHIVES)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -lcmocka -o $@

$(BUILD)/libcase.a: $(call objects,$(CASE_SOURCES))
