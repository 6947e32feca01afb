.PHONY: conformance conformance-strategy

conformance: conformance-strategy

conformance-strategy: $(BUILD)/tests/conformance/strategy
	@$< $(DATA)

$(BUILD)/tests/conformance/strategy: $(call objects,tests/conformance/strategy.c) $(ARCHIVES)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@
