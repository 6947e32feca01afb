# `make planted DATA=FOLDER [ONLY=name]` plants faults in real levels, for an audit to find.
.PHONY: planted conformance-planted

conformance: conformance-planted
conformance-planted: ONLY := Berlin
planted conformance-planted: $(BUILD)/tests/conformance/planted/planted
	@$< "$(DATA)" $(BUILD)/planted $(ONLY)

$(BUILD)/tests/conformance/planted/planted: \
        $(call objects,$(call sources,tests/conformance/planted)) $(ARCHIVES)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@
