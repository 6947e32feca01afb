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

bench: adapter-mineflayer adapter-baritone $(BUILD)/wayproof $(BUILD)/wayproof-fuzz
