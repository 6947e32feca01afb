# The pathfinder of faults_test.c and findings_test.c.

$(BUILD)/tests/fuzz/flawed.so: tests/fuzz/flawed.c sim/plugin/wayproof_plugin.h
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -shared -fPIC -O2 $< -lm -o $@

$(BUILD)/tests/commands/faults_test $(BUILD)/tests/sim/findings_test: \
        | $(BUILD)/tests/fuzz/flawed.so $(BUILD)/wayproof-plugin
