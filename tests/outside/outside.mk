# The plugin of outside_test.c, with coverage and without; and those of the other tests here.

$(BUILD)/tests/outside/plain.so: tests/outside/plugin.c
$(BUILD)/tests/outside/player.so: tests/outside/player.c
$(BUILD)/tests/outside/tunneller.so: tests/outside/tunneller.c
$(BUILD)/tests/outside/body.so: tests/outside/body.c
$(addprefix $(BUILD)/tests/outside/,plain.so player.so tunneller.so body.so): \
        sim/plugin/wayproof_plugin.h
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -shared -fPIC -O2 $(filter %.c,$^) -lm -o $@

$(BUILD)/tests/outside/covered.so: tests/outside/plugin.c sim/plugin/wayproof_plugin.h | need-fuzz
	@mkdir -p $(@D)
	$(CLANG) $(LANGUAGE) $(WARNINGS) $(PLUGIN_FLAGS) $< -lm -o $@

# With the one kind of coverage that GCC has too, and with Clang's usual kind.
$(BUILD)/tests/outside/trace-%.so: tests/outside/plugin.c sim/plugin/wayproof_plugin.h | need-fuzz
	@mkdir -p $(@D)
	$(CLANG) $(LANGUAGE) -shared -fPIC -fsanitize-coverage=trace-$* -fno-sanitize-link-runtime $< \
	    -lm -o $@

$(BUILD)/tests/outside/outside_test: | $(addprefix $(BUILD)/tests/outside/trace-,pc.so pc-guard.so)
$(BUILD)/tests/outside/outside_test: | $(BUILD)/tests/outside/plain.so \
                                       $(BUILD)/tests/outside/covered.so $(BUILD)/wayproof-plugin
$(BUILD)/tests/outside/declarations_test: | $(BUILD)/tests/outside/plain.so $(BUILD)/wayproof-plugin
$(BUILD)/tests/commands/jam_test $(BUILD)/tests/outside/crowd_test: \
        | $(BUILD)/tests/outside/plain.so $(BUILD)/wayproof-plugin
$(BUILD)/tests/outside/player_test: | $(BUILD)/tests/outside/player.so $(BUILD)/wayproof-plugin
$(BUILD)/tests/outside/actions_test: | $(BUILD)/tests/outside/tunneller.so $(BUILD)/wayproof-plugin
$(addprefix $(BUILD)/tests/outside/,body_test socket_test): | $(BUILD)/tests/outside/body.so \
                                                              $(BUILD)/wayproof-plugin
