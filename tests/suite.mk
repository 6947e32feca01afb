# The suite runs twice: as users run it, and with libnav's assertions on.

.PHONY: suite-test
suite-test: $(BUILD)/wayproof $(BUILD)/tests/checked-wayproof
	$(BUILD)/wayproof run scenarios
	$(BUILD)/tests/checked-wayproof run scenarios >/dev/null

$(BUILD)/tests/checked-wayproof: $(call objects,sim/cli/main.c) $(CHECKED_ARCHIVES)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

test: suite-test
