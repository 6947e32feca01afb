# The plugin of outside_test.c, with coverage and without.

$(BUILD)/tests/outside/plain.so: tests/outside/plugin.c sim/plugin/wayproof_plugin.h
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -shared -fPIC -O2 $< -lm -o $@

$(BUILD)/tests/outside/covered.so: tests/outside/plugin.c sim/plugin/wayproof_plugin.h | need-fuzz
	@mkdir -p $(@D)
	$(CLANG) $(LANGUAGE) $(WARNINGS) $(PLUGIN_FLAGS) $< -lm -o $@

$(BUILD)/tests/outside/outside_test: | $(BUILD)/tests/outside/plain.so \
                                       $(BUILD)/tests/outside/covered.so $(BUILD)/wayproof-plugin
