# wayproof-plugin. It shows a plugin the hooks of its coverage, and none of our other names.

$(BUILD)/wayproof-plugin: $(call objects,sim/cli/plugin_main.c) $(ARCHIVES) sim/plugin/exports.list
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter-out %.list,$^) $(LDLIBS) -ldl \
	    -Wl,--dynamic-list=sim/plugin/exports.list -o $@

all: $(BUILD)/wayproof-plugin
