.PHONY: conformance conformance-worlds

conformance: conformance-worlds

conformance-worlds: $(BUILD)/tests/conformance/block_counts
	@$< $(DATA)

$(BUILD)/tests/conformance/block_counts: $(call objects,tests/conformance/block_counts.c) $(ARCHIVES)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@
