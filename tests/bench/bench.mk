# `make bench [DATA=folder] [ONLY=name]` prints a table and writes $(BUILD)/bench.json.

BENCH_SOURCES := $(wildcard tests/bench/*.c)
BENCH_LIBRARIES += -ltcod

.PHONY: bench bench-peers
bench: $(BUILD)/bench
	$(BUILD)/bench $(BUILD) "$(DATA)" "$(ONLY)"

bench-peers:
	@CC='$(CC)' .ci/packages install build fuzz test bench

$(call objects,$(BENCH_SOURCES)): | bench-peers
$(BUILD)/bench: $(call objects,$(BENCH_SOURCES)) $(ARCHIVES)
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(ARCHIVES) $(BENCH_LIBRARIES) $(LDLIBS) -o $@

bench: adapter-mineflayer $(BUILD)/wayproof $(BUILD)/tests/bench/empty-fuzzer \
       $(BUILD)/tests/bench/reachability-fuzzer

TIMED_FUZZER := $(call objects,tests/bench/fuzzers/timed.c)
$(BUILD)/tests/bench/empty-fuzzer: $(BUILD)/covered/tests/bench/fuzzers/empty.o $(TIMED_FUZZER)
$(BUILD)/tests/bench/reachability-fuzzer: $(call objects,tests/bench/fuzzers/reachability.c) \
    $(TIMED_FUZZER) $(filter-out $(BUILD)/obj/fuzz/campaign/%,$(FUZZER_PARTS))
$(BUILD)/tests/bench/empty-fuzzer $(BUILD)/tests/bench/reachability-fuzzer:
	@mkdir -p $(@D)
	$(LINK_FUZZER)
