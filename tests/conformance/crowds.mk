.PHONY: conformance conformance-crowds

conformance: conformance-crowds

conformance-crowds: $(BUILD)/tests/conformance/crowds
	@$< $(DATA)

$(BUILD)/tests/conformance/crowds: $(call objects,tests/conformance/crowds.c) $(ARCHIVES)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@
